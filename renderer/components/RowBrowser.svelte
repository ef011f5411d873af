<script lang="ts" generics="Head extends { name: string; kind: string }">
  import { bisectRight, cumsum, sum } from 'd3-array';
  import { untrack, type Snippet } from 'svelte';
  import { formatCount, plural } from '@shared/core/format';
  import type { RowPage, RowSort, RowWindow } from '@shared/present/rows';
  import { fitName, widthIn } from '../charts/fit-name';
  import ShortName from './ShortName.svelte';

  const ROW_HEIGHT = 26;
  const CELL_PADDING = 26;
  const NARROWEST = 156;
  const WIDEST = 240;
  /** Chromium caps an element's height, so past this a pixel of scrolling stands for more. */
  const TALLEST = 4_000_000;

  interface Props {
    label: string;
    /** Before any search. */
    rowCount: number;
    columnNames: string[];
    headHeight: number;
    /** In pixels, for any column that should not share the room equally. */
    widths?: (number | undefined)[];
    /** The highest row number, where only some of a table's rows are listed. */
    lastNumber?: number;
    /** Beside the search box. */
    tools?: Snippet;
    /** Both count the rows that are in view. */
    selected?: number;
    onselect?: (row: number) => void;
    /** Called once, to start a live query of the rows that are in view. */
    source: (view: () => RowWindow) => { readonly value: RowPage<Head> | null };
    head: Snippet<[column: Head, order: 'ascending' | 'descending' | undefined, onsort: () => void]>;
  }

  const {
    label,
    rowCount,
    columnNames,
    headHeight,
    source,
    head,
    widths,
    lastNumber,
    tools,
    selected,
    onselect,
  }: Props = $props();

  let [width, height, scrollTop, scrollLeft] = $state([0, 0, 0, 0]);
  let sort = $state.raw<RowSort | null>(null);
  let search = $state('');
  /** The count of the last search. It is copied here, since the question that brings it depends on it. */
  let found = $state<number>();
  let scroller: HTMLElement;

  const total = $derived(found ?? rowCount);
  const gutter = $derived(28 + 8 * formatCount(lastNumber ?? rowCount).length);
  const columnWidth = $derived(
    Math.min(WIDEST, Math.max(NARROWEST, Math.floor((width - gutter) / columnNames.length))),
  );
  const columnWidths = $derived(columnNames.map((_, column) => widths?.[column] ?? columnWidth));
  const rightEdges = $derived(cumsum(columnWidths));
  const firstInView = $derived(bisectRight(rightEdges, scrollLeft));
  const wholeRows = $derived(Math.max(1, Math.floor((height - headHeight) / ROW_HEIGHT)));
  const lastStart = $derived(Math.max(0, total - wholeRows));
  const travel = $derived(Math.min(TALLEST, lastStart * ROW_HEIGHT));
  const page = untrack(() => source)(() => ({
    start: travel === 0 ? 0 : Math.min(lastStart, Math.round((scrollTop / travel) * lastStart)),
    count: wholeRows + 1,
    firstColumn: firstInView,
    columnCount: bisectRight(rightEdges, scrollLeft + width) - firstInView + 2,
    sort: sort && columnNames.includes(sort.column) ? sort : null,
    search: search.trim(),
  }));

  $effect(() => {
    if (page.value) found = page.value.total;
  });

  // Added columns come last, where they would be out of sight.
  let known = untrack(() => columnNames);
  $effect(() => {
    const isAdded = columnNames.length > known.length && known.every((name, at) => name === columnNames[at]);
    if (isAdded) scroller.scrollTo({ left: known.length * untrack(() => columnWidth) });
    known = columnNames;
  });

  /** Long levels often start alike, so a category's cells keep the part that differs among those in view. */
  const levelsInView = $derived(
    page.value?.columns.map(({ kind }, column) =>
      kind === 'category' ? page.value?.rows.flatMap(({ cells }) => cells[column] ?? []) : undefined,
    ),
  );
  const widthOf = $derived.by(() => (width > 0 ? widthIn(scroller) : () => 0));

  function sortBy(column: string): void {
    if (sort?.column !== column) sort = { column, descending: false };
    else sort = sort.descending ? null : { column, descending: true };
  }
</script>

<div class="row wrap">
  <input
    type="search"
    placeholder="Search the rows"
    aria-label="Search the rows"
    maxlength="200"
    bind:value={search}
    oninput={() => scroller.scrollTo({ top: 0 })}
  />
  {@render tools?.()}
  <span class="soft" aria-live="polite">
    {search.trim() || total < rowCount ? `${formatCount(total)} of ${plural(rowCount, 'row')}` : ''}
  </span>
</div>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must take the keyboard) -->
<div
  class="scroller card"
  role="region"
  aria-label={label}
  tabindex="0"
  bind:this={scroller}
  bind:clientWidth={width}
  bind:clientHeight={height}
  onscroll={({ currentTarget }) => ({ scrollTop, scrollLeft } = currentTarget)}
>
  <div style:width="{gutter + sum(columnWidths)}px" style:height="{height + travel}px">
    {#if page.value}
      {const { start, firstColumn, columns, rows } = $derived(page.value)}
      {const shown = $derived(columnWidths.slice(firstColumn, firstColumn + columns.length))}
      <div class="window" style:height="{height}px" style:padding-left="{rightEdges[firstColumn - 1] ?? 0}px">
        <table aria-rowcount={total + 1} style:width="{gutter + sum(shown)}px">
          <thead>
            <tr style:height="{headHeight}px">
              <th class="gutter" scope="col" style:width="{gutter}px">Row</th>
              {#each columns as column, place (column.name)}
                {const order = $derived(
                  sort?.column !== column.name ? undefined : sort.descending ? 'descending' : 'ascending',
                )}
                <th scope="col" aria-sort={order} style:width="{shown[place]}px">
                  {@render head(column, order, () => sortBy(column.name))}
                </th>
              {/each}
            </tr>
          </thead>
          <tbody>
            {#each rows as { number, cells, exact }, index (index)}
              <tr
                aria-rowindex={start + index + 2}
                style:height="{ROW_HEIGHT}px"
                class={{ selectable: onselect, selected: index === selected }}
                onclick={() => onselect?.(index)}
              >
                <th class="gutter number" scope="row">
                  {#if onselect}<button aria-pressed={index === selected}>
                      {formatCount(number)}
                    </button>{:else}{formatCount(number)}{/if}
                </th>
                {#each cells as cell, column (column)}
                  {const levels = $derived(levelsInView?.[column])}
                  <td
                    class={['clip', { number: columns[column].kind === 'number', missing: cell === null }]}
                    title={exact[column]}
                  >
                    {#if cell && levels}<ShortName
                        name={cell}
                        shown={fitName(cell, levels, shown[column] - CELL_PADDING, widthOf)}
                      />{:else}{cell ?? 'missing'}{/if}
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
  input {
    width: 240px;
  }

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

  td {
    position: relative;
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

  .selectable {
    cursor: pointer;
  }

  .selected > * {
    background: var(--accent-soft);
    color: var(--text);
  }

  .missing {
    background: var(--caution-soft);
    color: var(--caution);
    font-size: var(--text-xs);
  }
</style>
