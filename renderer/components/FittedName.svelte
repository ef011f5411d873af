<script lang="ts" module>
  const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
</script>

<script lang="ts">
  import { fitName } from '../charts/fit-name';

  /** A name on one line, which takes the room that it is given. Its parent carries the tooltip. */
  const { name, among }: { name: string; among: readonly string[] } = $props();
  let element = $state<HTMLElement>();
  let room = $state(0);

  const shown = $derived.by(() => {
    if (!element || room === 0) return name;
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(element);
    ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    return fitName(name, among, room - 1, (text) => ruler.measureText(text).width);
  });
</script>

<span class="fitted clip grow" bind:this={element} bind:clientWidth={room}>
  {#if shown === name}{name}{:else}<span aria-hidden="true">{shown}</span><span class="unseen">
      {name}
    </span>{/if}
</span>

<style>
  .fitted {
    position: relative;
    display: block;
    contain: inline-size;
  }

  .unseen {
    left: 0;
  }
</style>
