<script lang="ts">
  import { max } from 'd3-array';
  import type { Grid } from '@shared/present/grid';
  import { decimalPadding, headPadding } from '@shared/present/grid-alignment';
  import GridCopy from './GridCopy.svelte';

  interface Props {
    grid: Grid;
    label: string;
    /** The row that is marked. */
    picked?: number;
    /** Makes each row's first cell a button. */
    onpick?: (row: number) => void;
    /** Whether its corner has the button that copies it. */
    copies?: boolean;
  }

  const { grid, label, picked, onpick, copies = true }: Props = $props();
  const LONG_HEAD = 32;
  /** In letters: enough for a name column's longest cell on one line if it is short, and on about three if it is long. */
  function roomFor(column: number): number {
    const longest = max(grid.rows, (cells) => cells.at(column)?.length) ?? 0;
    return Math.min(longest, Math.max(18, longest / 3), 34);
  }
  const padding = $derived(decimalPadding(grid));
</script>

<table aria-label={label}>
  <thead>
    <tr>
      {#each grid.head as head, column (column)}
        <th
          class={{ number: column >= grid.nameColumns, long: head.length > LONG_HEAD }}
          scope="col"
          style:--letters={column < grid.nameColumns ? roomFor(column) : undefined}
          aria-label={head || undefined}
        >
          <span data-padding={headPadding(padding[column])}>{head}</span>{#if copies && column === 0}<GridCopy
              {grid}
            />{/if}
        </th>
      {/each}
    </tr>
  </thead>
  <tbody>
    {#each grid.rows as cells, row (row)}
      <tr class={{ picked: row === picked }}>
        {#each cells as cell, column (column)}{#if column === 0 && onpick}<th scope="row">
              <button aria-pressed={row === picked} onclick={() => onpick(row)}>{cell}</button>
            </th>{:else if column < grid.nameColumns}
            <th scope="row">{cell}</th>
          {:else}
            <td class="number" data-padding={padding[column]?.[row]}>{cell}</td>
          {/if}
        {/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
  }

  @media screen and (width < 1000px) {
    table:global(:not(.paper *)) {
      font-size: var(--text-sm);
    }
  }

  tr {
    break-inside: avoid;
  }

  th,
  td {
    padding: 0.3em 0.6em;
    border-bottom: 1px solid var(--line);
    font-weight: 400;
    text-align: left;
    vertical-align: baseline;
  }

  tr > :first-child {
    padding-left: 0;
  }

  tr > :last-child {
    padding-right: 0;
  }

  tbody th {
    overflow-wrap: anywhere;
  }

  :global(.paper) tbody th {
    min-width: 6em;
  }

  /* On screen a table can scroll, so that only a very long word is broken. */
  tbody th:global(:not(.paper *)) {
    max-width: 24em;
    overflow-wrap: break-word;
  }

  thead th:global(:not(.paper *)) {
    min-width: calc(var(--letters, 0) * 0.58em + 1em);
  }

  thead .long:global(:not(.paper *)) {
    min-width: 16em;
  }

  button:hover,
  .picked button {
    color: var(--accent);
  }

  .picked button {
    font-weight: 600;
  }

  thead th {
    position: sticky;
    top: 0;
    background: var(--surface);
    border-bottom-color: var(--line-strong);
    color: var(--text-soft);
    font-size: 0.92em;
    font-weight: 500;
  }

  .number {
    text-align: right;
  }

  td {
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  [data-padding]::after {
    content: attr(data-padding);
    visibility: hidden;
    white-space: pre;
    font-variant-numeric: tabular-nums;
  }
</style>
