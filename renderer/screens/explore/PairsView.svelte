<script lang="ts">
  import { sum } from 'd3-array';
  import { formatCount, plural } from '@shared/core/format';
  import type { SurfaceAnimation } from '@shared/explain/surfaces/types';
  import { describeAxes } from '@shared/present/explore/axes';
  import type { Grid } from '@shared/present/grid';
  import type { ValueOf } from '@shared/queries/registry';
  import ChartMenu from '../../charts/ChartMenu.svelte';
  import FigureCard from '../../charts/FigureCard.svelte';
  import Legend from '../../charts/Legend.svelte';
  import { classLegend, pairDrawing, type PairScene } from '../../charts/pairs';
  import type { Pair } from '../../charts/pairs/panels';
  import Scroller from '../../components/Scroller.svelte';
  import ConfusionView from '../../result/ConfusionView.svelte';
  import { resetBy } from '../../state/reset-by';
  import PairCanvas from './PairCanvas.svelte';
  import Player from './Player.svelte';
  import { cursorFigure } from './animation';

  const props: {
    plot: ValueOf<'pairPlot'>;
    animation: SurfaceAnimation | null;
    model: string;
    awaited: boolean;
  } = $props();
  const { plot, animation, model, awaited } = $derived(props);

  let only: Pair | null = $derived(resetBy(plot, null));
  let brushed: Uint8Array | null = $derived(resetBy(plot, null));
  let at = $derived((animation?.frames.length ?? 1) - 1);
  const frame = $derived(animation?.frames[at]);
  const scene: PairScene = $derived({
    plot,
    only,
    brushed,
    fit: animation && frame ? { frame, size: animation.size } : null,
  });
  const title = $derived(animation ? `Pair plot, over the probabilities of ${model}` : 'Pair plot');

  const pairs = $derived(plot.features.flatMap((_, y) => Array.from({ length: y }, (_, x) => ({ x, y }))));

  function numbers(): Grid {
    const rows = Array.from(plot.labels, (label, row) => [
      formatCount(plot.rowNumbers[row]),
      plot.classes[label],
      ...plot.features.map(({ values }) => (Number.isNaN(values[row]) ? 'missing' : String(values[row]))),
    ]);
    return {
      head: ['Row', 'Class', ...plot.features.map(({ name }) => name)],
      rows: rows.filter((_, row) => brushed?.[row] !== 0),
      nameColumns: 2,
    };
  }
</script>

{#if awaited}
  <div class="awaited card row" role="status">
    <span class="clip">Drawing the probabilities of {model}…</span>
    <progress class="grow" aria-label="Drawing the probabilities"></progress>
  </div>
{:else if animation && animation.frames.length > 1}
  <Player {animation} {scene} {model} bind:at />
{/if}
<div class="view">
  <figure class="card stack tight">
    <div class="row">
      <h3 class="grow clip">{title}</h3>
      {#if brushed}
        <span class="help">
          {plural(sum(brushed), 'row')} brushed
        </span>
        <button class="link" onclick={() => (brushed = null)}>Clear</button>
      {/if}
      {#if only}<button class="link" onclick={() => (only = null)}>Show all panels</button>{/if}
      <select
        aria-label="Enlarge"
        bind:value={
          () => pairs.findIndex(({ x, y }) => x === only?.x && y === only.y),
          (index) => (only = pairs[index] ?? null)
        }
      >
        <option value={-1}>{only ? 'One panel' : 'All panels'}</option>
        {#each pairs as { x, y }, index (index)}<option value={index}>
            {plot.features[y].name} against {plot.features[x].name}
          </option>{/each}
      </select>
      <ChartMenu title="Pair plot" drawing={() => pairDrawing(scene, title)} {numbers} />
    </div>
    <div class="plot">
      <PairCanvas
        {scene}
        rowNumbers={plot.rowNumbers}
        onenlarge={(pair) => (only = pair)}
        onbrush={(rows) => (brushed = rows)}
      />
    </div>
    <Legend series={classLegend(plot.classes)} />
    <figcaption class="help">
      {#if plot.labels.length < plot.total}A stratified sample of {formatCount(plot.labels.length)} of the {formatCount(
          plot.total,
        )} rows.{/if}
      {animation
        ? `${animation.caption} Rings mark the rows that are classified wrongly.`
        : 'Click a panel to enlarge it, or drag over rows to follow them through all panels.'}
      {describeAxes(plot.features)}
    </figcaption>
  </figure>

  {#if animation && frame}
    <div class="side stack">
      {#if animation.frames.length > 1}
        <FigureCard figure={cursorFigure(animation, at)} height={130} />
      {/if}
      <div class="card stack tight" style:--cell-height="2.2em">
        <h3>Confusion of the {animation.basis} rows</h3>
        <Scroller label="Confusion">
          <ConfusionView classes={plot.classes} confusion={frame.confusion} />
        </Scroller>
      </div>
    </div>
  {/if}
</div>

<style>
  .view {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: var(--space-3);
  }

  .awaited {
    min-height: 42px;
    padding-block: 0;
  }

  figure {
    flex: 100 1 420px;
  }

  select {
    width: 96px;
    height: 22px;
    font-size: var(--text-sm);
  }

  .side {
    flex: 1 1 300px;
    width: 300px;
  }

  .plot {
    position: relative;
    flex: 1;
    min-height: clamp(250px, 100vh - 330px, 380px);
  }
</style>
