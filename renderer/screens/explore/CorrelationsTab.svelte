<script lang="ts">
  import { formatFixed } from '@shared/core/format';
  import type { Correlations } from '@shared/explore/types';
  import type { Grid } from '@shared/present/grid';
  import ChartMenu from '../../charts/ChartMenu.svelte';
  import DrawingCanvas from '../../charts/DrawingCanvas.svelte';
  import { correlationDrawing } from '../../charts/heat-map';

  const { correlations }: { correlations: Correlations } = $props();
  const { features, values, caption } = $derived(correlations);
  const drawing = $derived(correlationDrawing(correlations));

  let pointed = $state<string>();

  /** The tooltip names the two features of the cell under the pointer in full. */
  function point({ offsetX, offsetY, currentTarget }: PointerEvent & { currentTarget: HTMLElement }): void {
    const [row, column] = drawing.cellAt(
      offsetX,
      offsetY,
      currentTarget.clientWidth,
      currentTarget.clientHeight,
    );
    pointed = [...new Set([features[row], features[column]])].filter(Boolean).join('\n');
  }

  function numbers(): Grid {
    const rows = values.map((row, index) => [features[index], ...row.map((value) => formatFixed(value, 2))]);
    return { head: ['Feature', ...features], rows, nameColumns: 1 };
  }
</script>

<figure class="card stack tight">
  <div class="row">
    <h3 class="grow">Correlations</h3>
    <ChartMenu title="Correlations" drawing={() => drawing} {numbers} />
  </div>
  <div
    class="plot"
    role="presentation"
    title={pointed}
    onpointermove={point}
    style:max-width="{260 + 130 * features.length}px"
    style:min-height="{Math.max(300, 140 + 16 * features.length)}px"
  >
    <DrawingCanvas {drawing} label="Heat map of the correlations between features" />
  </div>
  <figcaption class="help">
    Violet features rise together, and orange ones move in opposite ways. {caption}
  </figcaption>
</figure>

<style>
  figure {
    flex: 1;
  }

  .plot {
    position: relative;
    flex: 1;
  }
</style>
