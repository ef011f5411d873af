<script lang="ts">
  import type { Grid } from '@shared/present/grid';
  import GridTable from '../components/GridTable.svelte';
  import Scroller from '../components/Scroller.svelte';

  const { grid }: { grid: Grid } = $props();
</script>

<div class="first">
  <div class="card stack tight">
    <h2>The first rows, while the rest are read</h2>
    <Scroller label="First rows"><GridTable {grid} label="First rows" /></Scroller>
  </div>
</div>

<style>
  .first {
    height: 100%;
    padding: var(--space-4);
  }

  .card {
    max-height: 100%;
  }
</style>
