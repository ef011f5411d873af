<script lang="ts">
  import CanvasLayer from './CanvasLayer.svelte';
  import type { Drawing } from './drawing';

  const { drawing, label }: { drawing: Drawing; label: string } = $props();
  let [width, height] = $state([0, 0]);
</script>

<div role="img" aria-label={label} bind:clientWidth={width} bind:clientHeight={height}>
  <CanvasLayer {width} {height} draw={(context, theme) => drawing.draw(context, width, height, theme)} />
</div>

<style>
  div {
    position: absolute;
    inset: 0;
  }
</style>
