<script lang="ts">
  import type { Ink } from '@shared/present/figures/figure';
  import { POLYGONS, REACH, type Shape } from './shapes';
  import { classOrder, markerOf, tokenOf } from './theme';

  const { ink, shape }: { ink: Ink; shape?: Shape } = $props();
  const classes = classOrder();
  const drawn = $derived(shape ?? markerOf(ink, classes()));
</script>

<svg
  viewBox="{-REACH} {-REACH} {2 * REACH} {2 * REACH}"
  aria-hidden="true"
  style:fill="var({tokenOf(ink, classes())})"
>
  {#if drawn === 'circle'}
    <circle r="1" />
  {:else}
    {#each POLYGONS[drawn] as corners, index (index)}<polygon points={corners.join(' ')} />{/each}
  {/if}
</svg>

<style>
  svg {
    flex: none;
    width: 0.8em;
    height: 0.8em;
  }
</style>
