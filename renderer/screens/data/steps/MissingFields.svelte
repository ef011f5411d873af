<script lang="ts">
  import { untrack } from 'svelte';
  import type { PreparingStep } from '@shared/core/work/step';
  import Field from '../../../components/Field.svelte';
  import { readNumbers, type StepFieldsProps } from './fields';

  const { column, edited }: StepFieldsProps = $props();
  const was = untrack(() => (edited?.do === 'missing' ? edited : null));
  let value = $state(was?.values.join('; ') ?? '');

  export function read(): PreparingStep | string {
    const values = readNumbers(value.split(';'), 'Type the number that means missing.');
    return typeof values === 'string' ? values : { do: 'missing', column: column.name, values };
  }
</script>

<Field label="Number that means missing">
  {#snippet children(id)}<input {id} type="text" placeholder="-99" bind:value />{/snippet}
</Field>
