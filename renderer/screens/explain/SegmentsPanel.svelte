<script lang="ts">
  import type { SegmentsView } from '@shared/present/explain/segments';
  import FigureCard from '../../charts/FigureCard.svelte';
  import Callout from '../../components/Callout.svelte';
  import GridCard from '../../components/GridCard.svelte';

  const { view }: { view: SegmentsView } = $props();
</script>

{#each view.warnings as message, at (at)}<Callout tone="caution" {message} />{:else}<p>
    {view.summary}
  </p>{/each}
<div class="cards">
  {#each view.figures as figure (figure.title)}<FigureCard {figure} height={140} />{/each}
</div>
<GridCard title="Scores by {view.column}" grid={view.grid} caption={view.caption} />
