<script lang="ts">
  import type { Figure } from '@shared/present/figures/figure';
  import Legend from '../charts/Legend.svelte';
  import { configOf, heightOf } from '../charts/config';
  import { chartSvg } from '../charts/svg';
  import { classOrder, readTheme } from '../charts/theme';

  /** Wider than the page, so that the charts' type shrinks to the report's. */
  const DRAWN_WIDTH = 810;

  interface Props {
    figures: Figure[];
    across?: number;
    height?: number;
    /** Of the page's width. */
    share?: number;
    /** The figures have the same series, and need one legend between them. */
    sharedLegend?: boolean;
  }

  const { figures, across: most = 2, height = 230, share = 1, sharedLegend = false }: Props = $props();
  const classes = classOrder();
  const drawn = $derived(figures.filter(({ series }) => series.length > 0));
  const across = $derived(Math.max(1, Math.min(most, drawn.length)));
  const rows = $derived(
    Array.from({ length: Math.ceil(drawn.length / across) }, (_, row) =>
      drawn.slice(row * across, (row + 1) * across),
    ),
  );

  function draw(figure: Figure): (holder: HTMLElement) => void {
    return (holder) =>
      holder.replaceChildren(
        chartSvg(
          configOf(figure, readTheme(holder, classes())),
          Math.round((DRAWN_WIDTH * share) / across),
          heightOf(figure, height),
        ),
      );
  }
</script>

{#each rows as row, index (index)}
  <div class="figures block" style:grid-template-columns="repeat({across}, minmax(0, 1fr))">
    {#if sharedLegend && index === 0}<div class="legend"><Legend series={row[0].series} /></div>{/if}
    {#each row as figure, column (column)}
      <figure>
        <strong>{figure.title}</strong>
        <div
          class="plot"
          role="img"
          aria-label="{figure.y.title} against {figure.x.title}"
          {@attach draw(figure)}
        ></div>
        {#if !sharedLegend}<Legend series={figure.series} />{/if}
        <figcaption class="help">{figure.caption}</figcaption>
      </figure>
    {/each}
  </div>
{/each}

<style>
  .figures {
    display: grid;
    gap: var(--space-1) var(--space-4);
  }

  .legend {
    grid-column: 1 / -1;
  }
</style>
