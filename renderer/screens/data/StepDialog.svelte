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
  import { formatCount, quote } from '@shared/format';
  import { FILTER_TESTS, type PreparingStep } from '@shared/prepare/step';
  import { formatDate } from '@shared/table/table';
  import type { TableSummary } from '@shared/views/table-summary';
  import Callout from '../../components/Callout.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Field from '../../components/Field.svelte';
  import { plainNumberText } from '../../components/typed-number';
  import { addStep } from '../../state/recipe';

  const { kind, table, onclose }: { kind: StepKind; table: TableSummary; onclose: () => void } = $props();
  const id = $props.id();
  const { title, help, takes } = $derived(STEP_KINDS[kind]);
  const columns = $derived(
    table.columns.filter((column) => takes.includes(column.kind) && (kind !== 'merge' || column.labels)),
  );

  let name = $derived(columns.at(0)?.name);
  const column = $derived(columns.find((candidate) => candidate.name === name));
  const levels = $derived(column?.labels?.commonest ?? []);
  const tests = $derived(FILTER_TESTS.filter((test) => column?.numbers || test.startsWith('is')));
  let test = $derived(tests[0]);
  let value = $derived.by(() => (void column, ''));
  let merged: string[] = $derived.by(() => (void column, []));
  let againstRest = $state(false);
  let fault = $state<string | null>(null);

  const range = $derived(
    column?.numbers &&
      [column.numbers.min, column.numbers.max]
        .map((end) => (column.kind === 'date' ? formatDate(end) : end))
        .join(' to '),
  );

  /** The step, or what is still lacking. */
  function stepOf(column: string): PreparingStep | string {
    const typed = columns.some(({ name, kind }) => name === column && kind === 'number')
      ? plainNumberText(value, false)
      : value;
    switch (kind) {
      case 'filter':
        return test.endsWith('missing') || typed.trim()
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
      case 'cut':
        return typed.trim() && Number.isFinite(Number(typed))
          ? { do: kind, column, at: Number(typed) }
          : `${quote(value)} is not a number.`;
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
    fault = typeof step === 'string' ? step : ((await addStep(step))?.message ?? null);
    if (!fault) close();
  }
</script>

<Dialog {title} {onclose} width={440}>
  {#if column}
    <form class="stack" onsubmit={submit}>
      <p class="soft">{help} Your file is not changed.</p>
      <Field label="Column" help={range && `From ${range}`}>
        {#snippet children(id)}
          <select {id} bind:value={name}>
            {#each columns as { name } (name)}<option value={name}>{name}</option>{/each}
          </select>
        {/snippet}
      </Field>
      {#if kind === 'filter'}
        <div class="row">
          <select aria-label="Condition" bind:value={test}>
            {#each tests as option (option)}<option>{option}</option>{/each}
          </select>
          {#if !test.endsWith('missing')}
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
      {:else if kind === 'merge'}
        <div class="levels stack tight" role="group" aria-label="Levels">
          {#each levels as level (level.name)}
            <label class="row">
              <input
                type="checkbox"
                bind:checked={
                  () => merged.includes(level.name),
                  (on) =>
                    (merged = on ? [...merged, level.name] : merged.filter((other) => other !== level.name))
                }
              />
              <span class="clip">{level.name}</span><span class="soft">({formatCount(level.count)})</span>
            </label>
          {/each}
        </div>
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
          {#snippet children(id)}<input {id} type="text" inputmode="decimal" bind:value />{/snippet}
        </Field>
      {/if}
      {#if fault}<Callout tone="danger" message={fault} />{/if}
      <button class="button primary">Apply</button>
    </form>
  {:else}
    <p>This table has no column that this step can use.</p>
  {/if}
</Dialog>

<style>
  form {
    min-height: 0;
  }

  .levels {
    max-height: 200px;
    padding: 3px;
    overflow-y: auto;
  }
</style>
