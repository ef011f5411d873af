<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Grid } from '@shared/present/grid';
  import GridCopy from './GridCopy.svelte';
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
  <div class="row">
    <h3 class="grow">{title}</h3>
    <GridCopy {grid} />
  </div>
  <Scroller label={title}><GridTable {grid} label={title} copies={false} /></Scroller>
  {#if caption}<p class="help">{caption}</p>{/if}
  {@render children?.()}
</div>
