<script lang="ts">
  import { countAppends, type PreparingStep } from '@shared/core/work/step';
  import { session } from '../../../state/session.svelte';
  import FurtherFile from './FurtherFile.svelte';
  import type { StepFieldsProps } from './fields';

  const { place, edited }: StepFieldsProps = $props();
  let further: { read: () => PreparingStep | string };

  export const read = (): PreparingStep | string => further.read();
</script>

<FurtherFile
  bind:this={further}
  first={edited?.do === 'append' ? edited.file : undefined}
  place={Math.min(place, countAppends(session.work.steps))}
  stepFor={(file) => ({ do: 'append', file })}
/>
