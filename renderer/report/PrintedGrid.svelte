<script lang="ts">
  import { range } from 'd3-array';
  import type { Grid } from '@shared/present/grid';
  import GridTable from '../components/GridTable.svelte';

  /** A table up to this long is never split between pages. */
  const KEPT_WHOLE = 14;

  interface Props {
    title: string;
    grid: Grid;
    caption?: string;
    /** How many columns of numbers fit across a page. */
    across?: number;
  }

  const { title, grid, caption, across = 8 }: Props = $props();

  /** A wide table continues below, with its names repeated. */
  const pieces = $derived.by(() => {
    const { head, rows, nameColumns } = grid;
    const starts = range(nameColumns, Math.max(head.length, nameColumns + 1), across);
    return starts.map((start): Grid => {
      const cut = (cells: string[]): string[] => [
        ...cells.slice(0, nameColumns),
        ...cells.slice(start, start + across),
      ];
      return { head: cut(head), rows: rows.map(cut), nameColumns };
    });
  });
</script>

{#each pieces as piece, index (index)}
  <div class={{ block: grid.rows.length <= KEPT_WHOLE }}>
    <h3>{title}{index > 0 ? ', continued' : ''}</h3>
    {#if caption && index === 0}<p class="lead help">{caption}</p>{/if}
    <GridTable grid={piece} label={title} />
  </div>
{/each}
