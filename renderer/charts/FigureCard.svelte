<script lang="ts">
  import { Chart, type Point } from 'chart.js';
  import type { Snippet } from 'svelte';

  import type { Figure } from '@shared/present/figures/figure';
  import { figureGrid } from '@shared/present/figures/numbers';
  import ChartMenu from './ChartMenu.svelte';
  import Legend from './Legend.svelte';
  import { configOf, heightOf } from './config';
  import { figureDrawing } from './picture';
  import { liveTheme } from './scheme';
  import { classOrder } from './theme';

  interface Props {
    figure: Figure;
    height?: number;
    /** Controls, shown under the chart. */
    children?: Snippet;
  }

  const { figure, height = 210, children }: Props = $props();
  const classes = classOrder();
  // A prop is read afresh whenever anything above it changes; this changes only with the figure.
  const drawn = $derived(figure);

  function draw(canvas: HTMLCanvasElement): () => void {
    let chart: Chart<'line' | 'bar', Point[]> | undefined;
    $effect(() => {
      const config = configOf(drawn, liveTheme(classes()));
      if (!chart) {
        chart = new Chart(canvas, config);
      } else {
        // Chart.js rebuilds every element of a dataset that it has not seen.
        const known = chart.data.datasets;
        chart.data.datasets = config.data.datasets.map((next, index) =>
          known.at(index)?.type === next.type ? Object.assign(known[index] ?? {}, next) : next,
        );
        chart.options = config.options ?? {};
        chart.update('none');
      }
    });
    return () => chart?.destroy();
  }
</script>

<figure class="card stack tight">
  <div class="row">
    <h3 class="grow">{figure.title}</h3>
    {#if figure.series.length > 0}<ChartMenu
        title={figure.title}
        drawing={() => figureDrawing(figure)}
        numbers={() => figureGrid(figure)}
      />{/if}
  </div>
  {#if figure.series.length > 0}
    <div
      class="plot"
      role="img"
      aria-label="{figure.y.title} against {figure.x.title}"
      style:min-height="{heightOf(figure, height)}px"
    >
      <div><canvas {@attach draw}></canvas></div>
    </div>
    <Legend series={figure.series} />
    {@render children?.()}
    <figcaption class="help">{figure.caption}</figcaption>
  {:else}
    <p class="soft">{figure.empty}</p>
  {/if}
</figure>

<style>
  .plot {
    position: relative;
    flex: 1;
  }

  /* Out of the flow, so that the canvas follows its card and never holds it open. */
  .plot > div {
    position: absolute;
    inset: 0;
  }
</style>
