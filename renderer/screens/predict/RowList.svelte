<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Download from '@lucide/svelte/icons/download';
  import { zip } from 'd3-array';
  import { formatCount, plural } from '@shared/core/format';
  import { shortNames } from '@shared/core/short-names';
  import { rowsWithin } from '@shared/metrics/budget';
  import type { ListSummary } from '@shared/present/predictions';
  import type { RowWindow } from '@shared/present/rows';
  import type { ListedRows } from '@shared/queries/schemas/engine';
  import FigureCard from '../../charts/FigureCard.svelte';
  import FittedName from '../../components/FittedName.svelte';
  import MenuButton from '../../components/MenuButton.svelte';
  import RowBrowser from '../../components/RowBrowser.svelte';
  import Select from '../../components/Select.svelte';

  import { exportItems } from '../../state/exporting.svelte';
  import { query } from '../../state/query.svelte';
  import { session } from '../../state/session.svelte';

  interface Props {
    model: string;
    rows: ListedRows;
    summary: ListSummary;
    /** Of an export's name. */
    stem: string;
    /** False while the rows are being predicted again. */
    isCurrent: boolean;
    /** A warning above the list says that the predictions may be wrong. */
    isInDoubt: boolean;
  }

  const HEAD_HEIGHT = 34;
  const ANY_CLASS = -1;
  /** Leaves room in a reason for the feature's value. */
  const LONGEST_NAME = 22;
  const { model, rows, summary, stem, isCurrent, isInDoubt }: Props = $props();
  let predicted = $state(ANY_CLASS);
  let doubtful = $state(false);
  const budgeted = $derived.by(() => {
    const rule = session.opened?.work.task.cutoffRule;
    return rule?.by === 'budget' && rows !== 'scored' ? formatCount(rowsWithin(rule, summary.total)) : '';
  });
  let typedTop = $derived(budgeted);
  let clicked = $state<number>();
  let view = $state.raw<() => RowWindow>();

  /** Commas and spaces may part the thousands. */
  const top = $derived(
    /^\d*$/.test(typedTop.replace(/[,\s]/g, '')) ? Number(typedTop.replace(/\D/g, '')) : NaN,
  );
  const filter = $derived({
    predicted: predicted === ANY_CLASS || predicted >= summary.counts.length ? null : predicted,
    doubtful: doubtful && summary.doubtful > 0,
    top: top >= 1 ? Math.min(top, summary.total) : null,
  });
  const page = query('listPage', () => (view && isCurrent ? { model, rows, filter, ...view() } : null));
  const outlook = query('topOutlook', () =>
    isCurrent && filter.top !== null && filter.predicted === null && !filter.doubtful
      ? { model, rows, top: filter.top }
      : null,
  );
  const columnNames = $derived(summary.heads.map(({ name }) => name));
  const positions = $derived(page.value?.positions ?? []);
  const found = query('listReasons', () =>
    isCurrent && positions.length > 0 ? { model, rows, positions } : null,
  );
  const explained = $derived(
    positions.map((at) =>
      found.value?.key === page.value?.key
        ? found.value?.rows.find(({ position }) => position === at)
        : undefined,
    ),
  );
  const selected = $derived(Math.max(0, positions.indexOf(clicked ?? -1)));

  const longNames = $derived.by(() => {
    const names = session.opened?.work.task.features ?? [];
    return zip(names, shortNames(names, LONGEST_NAME))
      .filter(([name, short]) => name !== short)
      .sort(([a], [b]) => b.length - a.length);
  });
  const shorten = (reason: string): string =>
    longNames.reduce((text, [name, short]) => text.replace(name, () => short), reason);

  const withReasons = $derived.by(() => {
    if (!page.value) return null;
    const { columns, rows: inView } = page.value;
    const fill = (
      cells: (string | null)[],
      row: number,
      word: (reason: string) => string,
    ): (string | null)[] =>
      columns.map(({ reason }, place) => {
        if (reason === undefined) return cells[place];
        return explained[row] ? word(explained[row].reasons.at(reason) ?? '') : '…';
      });
    return {
      ...page.value,
      rows: inView.map((row, at) => ({
        ...row,
        cells: fill(row.cells, at, shorten),
        exact: fill(row.exact, at, String),
      })),
    };
  });

  const exports = $derived.by(() => {
    const wanted = { what: 'predictions', model, rows } as const;
    const { sort = null, search = '' } = view?.() ?? {};
    const total = page.value?.total ?? 0;
    const label = `The ${plural(total, 'listed row')} with reasons,`;
    return [
      ...(total > 0
        ? exportItems({ ...wanted, choice: { filter, sort, search } }, label, `${stem} list`)
        : []),
      ...exportItems(wanted, 'The predictions', `${stem} predicted`),
    ];
  });

  function source(inView: () => RowWindow): { readonly value: typeof withReasons } {
    // State cannot be set while the grid is being set up.
    queueMicrotask(() => (view = inView));
    return {
      get value() {
        return withReasons;
      },
    };
  }
</script>

{#if outlook.valid && outlook.value}<p aria-live="polite">{outlook.value.sentence}</p>{/if}
<div class="both">
  <div class="rows stack">
    <RowBrowser
      label="Predicted rows"
      rowCount={summary.total}
      lastNumber={summary.tableRows}
      {columnNames}
      widths={summary.heads.map(({ width }) => width)}
      headHeight={HEAD_HEIGHT}
      {source}
      {selected}
      onselect={(row: number) => (clicked = positions[row])}
    >
      {#snippet tools()}
        <Select
          aria-label="Predicted class"
          options={[
            { value: ANY_CLASS, label: 'Any class' },
            ...summary.counts.map(({ name, undecided }, value) => ({
              value,
              label: undecided ? 'Undecided' : `Predicted ${name}`,
            })),
          ]}
          value={predicted}
          onchange={(value) => (predicted = value)}
        />
        <label class="row label">
          Top<input
            class="number"
            type="text"
            inputmode="numeric"
            placeholder="all"
            aria-invalid={Number.isNaN(top)}
            bind:value={typedTop}
          />
        </label>
        {#if summary.doubtful > 0}
          <label class="row label">
            <input type="checkbox" bind:checked={doubtful} />In doubt ({formatCount(summary.doubtful)})
          </label>
        {/if}
      {/snippet}
      {#snippet head({ name, kind, reason }, order, onsort)}
        {#if reason === undefined}
          <button class={['head row', kind]} title="Sort by {name}" onclick={onsort}>
            <strong class="row grow"><FittedName {name} among={columnNames} /></strong>
            {#if order === 'ascending'}<ArrowUp size={13} />{:else if order}<ArrowDown size={13} />{/if}
          </button>
        {:else}
          <strong>{name}</strong>
        {/if}
      {/snippet}
    </RowBrowser>
  </div>
  <div class="side stack">
    <!-- Until the next answer comes, an export would not hold the numbers that are shown. -->
    <div class="export" inert={!isCurrent}>
      <MenuButton items={exports}>
        <Download size={15} />{isInDoubt ? 'Export despite the unit' : 'Export'}
      </MenuButton>
    </div>
    {#if explained[selected] && page.value}
      <FigureCard
        figure={{
          ...explained[selected].figure,
          title: `Reasons for row ${formatCount(page.value.rows[selected].number)}`,
        }}
        height={260}
      />
    {:else if positions.length > 0}
      <p class="card soft">Working out the reasons…</p>
    {/if}
  </div>
</div>

<style>
  .both {
    position: relative;
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: var(--space-3);
  }

  .rows {
    flex: 4 1 480px;
    min-width: 0;
  }

  /* The grid takes the room that is left, however many rows it has. */
  .rows :global(.scroller) {
    contain: size;
  }

  .side {
    flex: 1 1 320px;
    min-width: 0;
  }

  .export {
    align-self: end;
  }

  /* Where the reasons go below the list, the button stays above it. */
  @media (width < 930px) {
    .export {
      position: absolute;
      top: 0;
      right: 0;
    }

    .rows > :global(.wrap) {
      padding-right: 104px;
    }
  }

  .rows :global(select) {
    max-width: 180px;
  }

  input[type='text'] {
    width: 76px;
  }

  .head {
    gap: var(--space-1);
    width: 100%;
  }

  .head.number {
    text-align: right;
  }
</style>
