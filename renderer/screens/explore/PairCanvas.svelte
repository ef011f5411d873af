<script lang="ts">
  import { formatCount, formatNumber } from '@shared/core/format';
  import CanvasLayer from '../../charts/CanvasLayer.svelte';
  import { drawMistakes, drawSurfaces, type PairScene } from '../../charts/pairs';
  import {
    drawnValue,
    eachPoint,
    layOutPanels,
    panelAt,
    type Pair,
    type Panel,
  } from '../../charts/pairs/panels';
  import { drawPoints, drawRings } from '../../charts/pairs/points';
  import type { Theme } from '../../charts/theme';

  interface Props {
    scene: PairScene;
    rowNumbers: Int32Array;
    onenlarge: (pair: Pair | null) => void;
    onbrush: (rows: Uint8Array | null) => void;
  }

  const NEAR = 9;
  const DRAG_FROM = 5;

  const { scene, rowNumbers, onenlarge, onbrush }: Props = $props();
  // Apart, so that a new frame of the animation does not draw the rows again.
  const { plot, only, brushed } = $derived(scene);
  let [width, height] = $state([0, 0]);
  const panels = $derived(layOutPanels(plot, width, height, only));

  let hovered = $state.raw<{ row: number; panel: Panel; x: number; y: number } | null>(null);
  /** The full names of the panel under the pointer, whose axes may shorten them. */
  let named = $state<string>();
  let drag = $state.raw<{ panel: Panel; from: [number, number]; box: DOMRect | null } | null>(null);

  function drawMarks(context: CanvasRenderingContext2D, theme: Theme): void {
    drawMistakes(context, scene, panels, theme);
    if (hovered) drawRings(context, plot, panels, (row) => row === hovered?.row, theme.colourOf('accent'), 2);
    context.strokeStyle = theme.colourOf('accent');
    if (drag?.box) context.strokeRect(drag.box.x, drag.box.y, drag.box.width, drag.box.height);
  }

  function hover(x: number, y: number): void {
    const panel = panelAt(panels, x, y);
    let nearest = NEAR;
    hovered = null;
    named = panel && [...new Set([panel.y, panel.x])].map((at) => plot.features[at].name).join('\n');
    if (!panel) return;
    eachPoint(plot, panel, (row, across, down) => {
      const distance = Math.hypot(across - x, down - y);
      if (distance < nearest) [nearest, hovered] = [distance, { row, panel, x: across, y: down }];
    });
  }

  function move({ offsetX: x, offsetY: y }: PointerEvent): void {
    if (!drag) return hover(x, y);
    const { panel, from, box: started } = drag;
    if (!started && Math.hypot(x - from[0], y - from[1]) < DRAG_FROM) return;
    const box = new DOMRect(from[0], from[1], x - from[0], y - from[1]);
    [drag, hovered] = [{ panel, from, box }, null];
    const spans = (value: number, low: number, high: number): boolean => value >= low && value <= high;
    // On the diagonal only the span along the feature counts.
    onbrush(
      Uint8Array.from(plot.labels, (_, row) =>
        Number(
          spans(panel.toX(drawnValue(plot, panel.x, row)), box.left, box.right) &&
            (panel.x === panel.y || spans(panel.toY(drawnValue(plot, panel.y, row)), box.top, box.bottom)),
        ),
      ),
    );
  }

  function press(event: PointerEvent): void {
    const panel = panelAt(panels, event.offsetX, event.offsetY);
    if (!panel || event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    drag = { panel, from: [event.offsetX, event.offsetY], box: null };
  }

  function release(): void {
    if (drag && !drag.box) onenlarge(only ? null : { x: drag.panel.x, y: drag.panel.y });
    else if (!brushed?.includes(1)) onbrush(null);
    [drag, hovered] = [null, null];
  }
</script>

<div
  class="layers"
  role="img"
  title={hovered ? undefined : named}
  aria-label="Pair plot of {plot.features.map(({ name }) => name).join(', ')}"
  bind:clientWidth={width}
  bind:clientHeight={height}
  onpointerdown={press}
  onpointermove={move}
  onpointerup={release}
  onpointerleave={() => (hovered = null)}
>
  <CanvasLayer
    {width}
    {height}
    draw={(context, theme) => drawSurfaces(context, scene, panels, theme, false)}
  />
  <CanvasLayer
    {width}
    {height}
    draw={(context, theme) => drawPoints(context, plot, panels, brushed, theme)}
  />
  <CanvasLayer {width} {height} draw={drawMarks} />
</div>

{#if hovered}
  {const { row, panel, x, y } = $derived(hovered)}
  <div
    class="tip card"
    role="tooltip"
    style:left="{x}px"
    style:top="{y}px"
    style:translate="{x > width / 2 ? 'calc(-100% - 10px)' : '10px'}
    {y > height / 2 ? 'calc(-100% - 10px)' : '10px'}"
  >
    <strong>Row {formatCount(rowNumbers[row])}: {plot.classes[plot.labels[row]]}</strong>
    {#each [plot.features[panel.x], plot.features[panel.y]] as { name, values } (name)}<p>
        {name}
        {formatNumber(values[row], 4)}
      </p>{/each}
    {#if scene.fit?.frame.wrong[row]}<p class="soft">Classified wrongly</p>{/if}
  </div>
{/if}

<style>
  .layers {
    position: absolute;
    inset: 0;
    cursor: crosshair;
    user-select: none;
  }

  .tip {
    position: absolute;
    padding: var(--space-1) var(--space-2);
    box-shadow: var(--shadow);
    font-size: var(--text-sm);
    width: max-content;
    max-width: 50%;
    overflow-wrap: anywhere;
    pointer-events: none;
  }
</style>
