<script lang="ts">
  import { untrack } from 'svelte';
  import { plural } from '@shared/core/format';
  import { FILTER_TESTS, type PreparingStep, type StepOf } from '@shared/core/work/step';
  import { keepsBlanks } from '@shared/prepare/steps/filter';
  import { plainNumberText } from '../../../components/typed-number';
  import type { StepFieldsProps } from './fields';

  const { column, edited }: StepFieldsProps = $props();
  const was = untrack(() => (edited?.do === 'filter' ? edited : null));
  type Test = StepOf<'filter'>['test'];
  const NEED_ORDER: Test[] = ['<', '≤', '>', '≥'];
  const NEED_NO_VALUE: Test[] = ['is missing', 'is not missing'];

  const id = $props.id();
  const levels = $derived(column.labels?.commonest ?? []);
  const tests = $derived(FILTER_TESTS.filter((test) => column.numbers || !NEED_ORDER.includes(test)));
  let test = $state<Test>(was?.test ?? 'is');
  let value = $state(was?.value ?? '');

  const blanks = $derived.by(() => {
    if (!column.missing) return 'No row is blank in this column.';
    const rows = plural(column.missing, 'row is', 'rows are');
    return `${rows} blank in this column, and will be ${keepsBlanks(test) ? 'kept' : 'removed'}.`;
  });

  export function read(): PreparingStep | string {
    const typed = column.kind === 'number' ? plainNumberText(value, false) : value;
    if (!NEED_NO_VALUE.includes(test) && !typed.trim()) return 'Type a value to compare with.';
    return { do: 'filter', column: column.name, test, value: typed };
  }
</script>

<div class="row">
  <select aria-label="Condition" bind:value={test}>
    {#each tests as option (option)}<option>{option}</option>{/each}
  </select>
  {#if !NEED_NO_VALUE.includes(test)}
    <input
      class="grow"
      type="text"
      aria-label="Value"
      list={levels.length > 0 ? id : undefined}
      placeholder={column.kind === 'date' ? 'YYYY-MM-DD' : ''}
      bind:value
    />
    <datalist {id}>
      {#each levels as level (level.name)}<option value={level.name}></option>{/each}
    </datalist>
  {/if}
</div>
<p class="help" aria-live="polite">{blanks}</p>
