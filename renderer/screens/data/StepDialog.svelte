<script lang="ts" module>
  export const STEP_KINDS = {
    filter: {
      title: 'Filter rows',
      help: 'Keep only the rows that meet a condition.',
      takes: ['number', 'category', 'date', 'text'],
    },
    merge: {
      title: 'Merge classes or levels',
      help: 'Treat several as one, such as stages 3 and 4.',
      takes: ['category', 'number'],
    },
    missing: {
      title: 'Treat a number as missing',
      help: 'Blank a code such as -99 or 999 in one column.',
      takes: ['number'],
    },
    cut: {
      title: 'Cut a number into classes',
      help: 'Split a number column in two at a value.',
      takes: ['number'],
    },
    log: {
      title: 'Take a logarithm',
      help: 'Tame a feature with a long tail, such as income.',
      takes: ['number'],
    },
  };
  export type StepKind = keyof typeof STEP_KINDS;
</script>

<script lang="ts">
  import { keepsBlanks } from '@shared/prepare/rows';
  import { formatNumber, plural, quote } from '@shared/core/format';
  import { FILTER_TESTS, type PreparingStep, type StepOf } from '@shared/core/work/step';
  import type { LevelCount, TableSummary } from '@shared/present/table-summary';
  import { formatDate } from '@shared/table/table';
  import Callout from '../../components/Callout.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Field from '../../components/Field.svelte';
  import { plainNumberText } from '../../components/typed-number';
  import { addStep } from '../../state/recipe';
  import LevelList from './LevelList.svelte';

  interface Props {
    kind: StepKind;
    table: TableSummary;
    /** The one column that it is for, where that is settled. */
    only?: string;
    onclose: () => void;
  }

  type Test = StepOf<'filter'>['test'];
  const NEED_ORDER: Test[] = ['<', '≤', '>', '≥'];
  const NEED_NO_VALUE: Test[] = ['is missing', 'is not missing'];

  const { kind, table, only, onclose }: Props = $props();
  const id = $props.id();
  const { title, help, takes } = $derived(STEP_KINDS[kind]);
  const columns = $derived(
    table.columns.filter((column) => takes.includes(column.kind) && (kind !== 'merge' || column.labels)),
  );

  let name = $derived(only ?? columns.at(0)?.name);
  const column = $derived(columns.find((candidate) => candidate.name === name));
  const levels = $derived(column?.labels?.commonest ?? []);
  const tests = $derived(FILTER_TESTS.filter((test) => column?.numbers || !NEED_ORDER.includes(test)));
  let test = $derived(tests[0]);
  let value = $derived.by(() => (void column, ''));
  let ticked: LevelCount[] = $derived.by(() => (void column, []));
  const merged = $derived(ticked.map((level) => level.name));
  let againstRest = $state(false);
  let fault: string | null = $derived.by(() => (void name, null));
  let applying = $state(false);

  const range = $derived.by(() => {
    if (!column?.numbers) return undefined;
    const { min, max, mean } = column.numbers;
    return column.kind === 'date'
      ? `From ${formatDate(min)} to ${formatDate(max)}.`
      : `From ${min} to ${max}, with a mean of ${formatNumber(mean, 4)}.`;
  });

  const blanks = $derived.by(() => {
    if (!column?.missing) return 'No row is blank in this column.';
    const rows = plural(column.missing, 'row is', 'rows are');
    return `${rows} blank in this column, and will be ${keepsBlanks(test) ? 'kept' : 'removed'}.`;
  });

  /** The step, or what is still lacking. */
  function stepOf(column: string): PreparingStep | string {
    const typed = columns.some(({ name, kind }) => name === column && kind === 'number')
      ? plainNumberText(value, false)
      : value;
    switch (kind) {
      case 'filter':
        return NEED_NO_VALUE.includes(test) || typed.trim()
          ? { do: kind, column, test, value: typed }
          : 'Type a value to compare with.';
      case 'merge':
        if (merged.length < (againstRest ? 1 : 2)) return 'Tick the levels to merge.';
        return {
          do: kind,
          column,
          levels: merged,
          into: value.trim() || merged.join(' + '),
          rest: againstRest ? 'the rest' : null,
        };
      case 'missing':
      case 'cut':
        if (!typed.trim())
          return kind === 'cut' ? 'Type the value to cut at.' : 'Type the number that means missing.';
        if (!Number.isFinite(Number(typed))) return `${quote(value)} is not a number.`;
        return kind === 'cut'
          ? { do: kind, column, at: Number(typed) }
          : { do: kind, column, values: [Number(typed)] };
      case 'log':
        return {
          do: kind,
          column,
          plusOne: columns.some(({ name, numbers }) => name === column && numbers?.min === 0),
        };
    }
  }

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const close = onclose;
    const step = stepOf(name ?? '');
    if (typeof step === 'string') return void (fault = step);
    applying = true;
    const problem = await addStep(step).finally(() => (applying = false));
    fault = problem?.message ?? null;
    if (!fault) close();
  }
</script>

<Dialog {title} {onclose} width={440}>
  {#if column}
    <form class="stack" onsubmit={submit}>
      <p class="soft">{help} Your file is not changed.</p>
      <Field label="Column" help={range}>
        {#snippet children(id)}
          <select {id} disabled={only !== undefined} bind:value={name}>
            {#each columns as { name } (name)}<option value={name}>{name}</option>{/each}
          </select>
        {/snippet}
      </Field>
      {#if kind === 'filter'}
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
      {:else if kind === 'missing'}
        <Field label="Number that means missing">
          {#snippet children(id)}<input {id} type="text" placeholder="-99" bind:value />{/snippet}
        </Field>
      {:else if kind === 'merge'}
        {#key column}{#if column.labels}<LevelList
              column={column.name}
              levels={column.labels}
              bind:ticked
            />{/if}{/key}
        <Field label="Name of the merged level">
          {#snippet children(id)}<input
              {id}
              type="text"
              placeholder={merged.join(' + ')}
              bind:value
            />{/snippet}
        </Field>
        <label class="row">
          <input type="checkbox" bind:checked={againstRest} />Merge all the others too, as “the rest”
        </label>
      {:else if kind === 'cut'}
        <Field label="Cut at" help="One class is below this value, and the other from it upwards.">
          {#snippet children(id)}
            <!-- svelte-ignore a11y_autofocus (with the column settled, this is the dialog's one question) -->
            <input {id} type="text" inputmode="decimal" autofocus={only !== undefined} bind:value />
          {/snippet}
        </Field>
      {/if}
      {#if fault}<Callout tone="danger" message={fault} />{/if}
      <button class="button primary" disabled={applying}>Apply</button>
    </form>
  {:else}
    <p>This table has no column that this step can use.</p>
  {/if}
</Dialog>

<style>
  form {
    min-height: 0;
  }
</style>
