<script lang="ts">
  import { untrack } from 'svelte';
  import type { PreparingStep } from '@shared/core/work/step';
  import Field from '../../../components/Field.svelte';
  import type { StepFieldsProps } from './fields';

  const { column, edited }: StepFieldsProps = $props();
  const was = untrack(() => (edited?.do === 'rename' ? edited : null));
  let name = $state(was?.name ?? '');

  export function read(): PreparingStep | string {
    return name.trim() ? { do: 'rename', column: column.name, name: name.trim() } : 'Type the new name.';
  }
</script>

<Field label="New name" help="A file of new rows to predict keeps the name that your file has.">
  {#snippet children(id)}<input {id} type="text" bind:value={name} />{/snippet}
</Field>
