<script lang="ts">
  import type { SegmentsView } from '@shared/present/explain/segments';
  import FigureCard from '../../charts/FigureCard.svelte';
  import Callout from '../../components/Callout.svelte';
  import GridCard from '../../components/GridCard.svelte';

  const { view }: { view: SegmentsView } = $props();
</script>

{#each view.warnings as message, at (at)}<Callout tone="caution" {message} />{/each}
{#if view.gaps}<Callout tone="note" message={view.gaps} />{/if}
{#if view.summary}<p>{view.summary}</p>{/if}
<div class="cards">
  {#each view.figures as figure (figure.title)}<FigureCard {figure} height={140} />{/each}
</div>
<GridCard title="Scores by {view.column}" grid={view.grid} caption={view.caption} />
