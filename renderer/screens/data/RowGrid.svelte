<script lang="ts">
  import { formatCount } from '@shared/core/format';
  import type { RowSort } from '@shared/present/rows';
  import { query } from '../../state/query.svelte';
  import { correctKind, isPrepared } from '../../state/recipe';
  import type { Opened } from '../../state/session.svelte';
  import ColumnHead from './ColumnHead.svelte';

  const ROW_HEIGHT = 26;
  const HEAD_HEIGHT = 120;
  const DESCRIPTION_HEIGHT = 20;
  const NARROWEST = 156;
  const WIDEST = 240;
  /** Chromium caps an element's height, so past this a pixel of scrolling stands for more. */
  const TALLEST = 4_000_000;

  const { table, work }: Opened = $props();

  let [width, height, scrollTop, scrollLeft] = $state([0, 0, 0, 0]);
  let sort = $state.raw<RowSort | null>(null);

  const gutter = $derived(28 + 8 * formatCount(table.rows).length);
  const columnWidth = $derived(
    Math.min(WIDEST, Math.max(NARROWEST, Math.floor((width - gutter) / table.columns.length))),
  );
  const hasDescriptionLine = $derived(table.columns.some(({ description }) => description));
  const headHeight = $derived(HEAD_HEIGHT + (hasDescriptionLine ? DESCRIPTION_HEIGHT : 0));
  const wholeRows = $derived(Math.max(1, Math.floor((height - headHeight) / ROW_HEIGHT)));
  const lastStart = $derived(Math.max(0, table.rows - wholeRows));
  const travel = $derived(Math.min(TALLEST, lastStart * ROW_HEIGHT));
  const page = query('rows', () => ({
    start: travel === 0 ? 0 : Math.min(lastStart, Math.round((scrollTop / travel) * lastStart)),
    count: wholeRows + 1,
    firstColumn: Math.floor(scrollLeft / columnWidth),
    columnCount: Math.ceil(width / columnWidth) + 1,
    sort: table.columns.some(({ name }) => name === sort?.column) ? sort : null,
  }));

  function sortBy(column: string): void {
    if (sort?.column !== column) sort = { column, descending: false };
    else sort = sort.descending ? null : { column, descending: true };
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must take the keyboard) -->
<div
  class="scroller card"
  role="region"
  aria-label="Rows"
  tabindex="0"
  bind:clientWidth={width}
  bind:clientHeight={height}
  onscroll={({ currentTarget }) => ({ scrollTop, scrollLeft } = currentTarget)}
>
  <div style:width="{gutter + table.columns.length * columnWidth}px" style:height="{height + travel}px">
    {#if page.value}
      {const { start, firstColumn, columns, rows } = $derived(page.value)}
      <div class="window" style:height="{height}px" style:padding-left="{firstColumn * columnWidth}px">
        <table aria-rowcount={table.rows + 1} style:width="{gutter + columns.length * columnWidth}px">
          <thead>
            <tr style:height="{headHeight}px">
              <th class="gutter" scope="col" style:width="{gutter}px">Row</th>
              {#each columns as column (column.name)}
                {const order = $derived(
                  sort?.column !== column.name ? undefined : sort.descending ? 'descending' : 'ascending',
                )}
                <th scope="col" aria-sort={order}>
                  <ColumnHead
                    {column}
                    {order}
                    {hasDescriptionLine}
                    isTarget={column.name === work.task.target}
                    onkind={isPrepared(column.name, work.steps)
                      ? undefined
                      : (kind) => correctKind(column.name, kind)}
                    onsort={() => sortBy(column.name)}
                  />
                </th>
              {/each}
            </tr>
          </thead>
          <tbody>
            {#each rows as { number, cells }, index (index)}
              <tr aria-rowindex={start + index + 2} style:height="{ROW_HEIGHT}px">
                <th class="gutter number" scope="row">{formatCount(number)}</th>
                {#each cells as cell, column (column)}
                  <td class={['clip', { number: columns[column].kind === 'number', missing: cell === null }]}>
                    {cell ?? 'missing'}
                  </td>
                {/each}
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
    {/if}
  </div>
</div>

<style>
  .scroller {
    flex: 1;
    min-height: 220px;
    padding: 0;
    overflow: auto;
    overflow-anchor: none;
  }

  .window {
    position: sticky;
    top: 0;
    overflow-y: clip;
  }

  table {
    table-layout: fixed;
    border-collapse: separate;
    border-spacing: 0;
  }

  th,
  td {
    padding: 0 var(--space-3);
    border-right: 1px solid var(--line);
    border-bottom: 1px solid var(--line);
    font-weight: 400;
    text-align: left;
  }

  thead th {
    position: relative;
    padding-bottom: var(--space-2);
    border-bottom-color: var(--line-strong);
    vertical-align: bottom;
  }

  .number {
    text-align: right;
  }

  .gutter {
    position: sticky;
    left: 0;
    z-index: 1;
    padding-left: 0;
    background: var(--surface);
    color: var(--text-soft);
    font-size: var(--text-xs);
    text-align: right;
  }

  .missing {
    background: var(--caution-soft);
    color: var(--caution);
    font-size: var(--text-xs);
  }
</style>
