<script lang="ts">
  import { formatCount, formatPercent, quote } from '@shared/core/format';
  import { CELL_ROWS_PAGE, type Cell, type CellRows } from '@shared/present/cell-rows';
  import type { Grid } from '@shared/present/grid';
  import Dialog from '../components/Dialog.svelte';
  import GridTable from '../components/GridTable.svelte';
  import Pager from '../components/Pager.svelte';
  import Scroller from '../components/Scroller.svelte';
  import { query } from '../state/query.svelte';
  import { session } from '../state/session.svelte';

  const {
    model,
    classes,
    cell,
    onclose,
  }: { model: string; classes: string[]; cell: Cell; onclose: () => void } = $props();
  let start = $state(0);
  const isDone = $derived(session.stateOf(model)?.is === 'done');
  const page = query('cellRows', () => ({ model, cell, start }));
  const verdict = $derived(
    cell.predicted < classes.length ? `predicted as ${quote(classes[cell.predicted])}` : 'left undecided',
  );

  function gridOf({ columns, rows }: CellRows): Grid {
    return {
      head: ['Row', `p(${classes[cell.truth]})`, ...columns],
      rows: rows.map(({ number, probability, unseenLevel, cells }) => [
        `${formatCount(number)}${unseenLevel ? ' (unseen level)' : ''}`,
        formatPercent(probability),
        ...cells.map((text) => text ?? 'missing'),
      ]),
      nameColumns: 1,
    };
  }
</script>

<Dialog title="Rows of {quote(classes[cell.truth])} {verdict}" {onclose}>
  {#if !isDone}
    <p>This result is out of date. Fit the model again to list its rows.</p>
  {:else if page.value}
    <Scroller label="Rows"><GridTable grid={gridOf(page.value)} label="Rows" /></Scroller>
    <Pager bind:start size={CELL_ROWS_PAGE} total={page.value.total} />
  {/if}
</Dialog>
