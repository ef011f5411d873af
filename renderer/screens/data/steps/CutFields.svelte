<script lang="ts">
  import { untrack } from 'svelte';
  import type { PreparingStep } from '@shared/core/work/step';
  import Field from '../../../components/Field.svelte';
  import { readNumbers, type StepFieldsProps } from './fields';

  const { column, isSettled, edited }: StepFieldsProps = $props();
  const was = untrack(() => (edited?.do === 'cut' ? edited : null));
  let value = $state(String(was?.at ?? ''));

  export function read(): PreparingStep | string {
    const numbers = readNumbers([value], 'Type the value to cut at.');
    return typeof numbers === 'string' ? numbers : { do: 'cut', column: column.name, at: numbers[0] };
  }
</script>

<Field label="Cut at" help="One class is below this value, and the other from it upwards.">
  {#snippet children(id)}
    <!-- svelte-ignore a11y_autofocus (with the column settled, this is the dialog's one question) -->
    <input {id} type="text" inputmode="decimal" autofocus={isSettled} bind:value />
  {/snippet}
</Field>
