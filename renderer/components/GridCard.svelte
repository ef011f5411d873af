<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Grid } from '@shared/present/grid';
  import GridTable from './GridTable.svelte';
  import Scroller from './Scroller.svelte';

  const {
    title,
    grid,
    caption,
    children,
  }: { title: string; grid: Grid; caption?: string; children?: Snippet } = $props();
</script>

<div class="card stack tight">
  <h3>{title}</h3>
  <Scroller label={title}><GridTable {grid} label={title} /></Scroller>
  {#if caption}<p class="help">{caption}</p>{/if}
  {@render children?.()}
</div>
