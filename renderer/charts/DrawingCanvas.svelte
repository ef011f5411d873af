<script lang="ts">
  import { type Drawing, sizedContext } from './drawing';
  import { liveTheme } from './scheme';
  import { classOrder } from './theme';

  const { drawing, label }: { drawing: Drawing; label: string } = $props();
  const classes = classOrder();
  let [width, height] = $state([0, 0]);

  function draw(canvas: HTMLCanvasElement): void {
    if (width > 0)
      drawing.draw(
        sizedContext(canvas, width, height, devicePixelRatio),
        width,
        height,
        liveTheme(classes()),
      );
  }
</script>

<div role="img" aria-label={label} bind:clientWidth={width} bind:clientHeight={height}>
  <canvas {@attach draw}></canvas>
</div>

<style>
  div,
  canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
</style>
