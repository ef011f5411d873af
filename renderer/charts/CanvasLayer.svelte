<script lang="ts">
  import { devicePixelRatio } from 'svelte/reactivity/window';
  import { sizedContext } from './drawing';
  import { liveTheme } from './scheme';
  import { classOrder, type Theme } from './theme';

  interface Props {
    /** Of the positioned parent, which it covers. */
    width: number;
    height: number;
    /** Runs again when anything that it reads changes, or the theme, or the screen's density. */
    draw: (context: CanvasRenderingContext2D, theme: Theme) => void;
  }

  const { width, height, draw }: Props = $props();
  const classes = classOrder();

  function paint(canvas: HTMLCanvasElement): void {
    if (width > 0)
      draw(sizedContext(canvas, width, height, devicePixelRatio.current ?? 1), liveTheme(classes()));
  }
</script>

<canvas {@attach paint}></canvas>

<style>
  canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }
</style>
