<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { DecisionsView } from '@shared/present/explain/decisions';
  import FigureCard from '../../charts/FigureCard.svelte';
  import GridCard from '../../components/GridCard.svelte';

  /** `children` stand beside the main chart, under the answer. */
  const { view, children }: { view: DecisionsView; children?: Snippet } = $props();
</script>

<div class="main">
  <div class="card stack">
    <p class="headline" aria-live="polite">{view.headline}</p>
    {@render children?.()}
    <p class="soft">{view.details}</p>
  </div>
  <FigureCard figure={view.figure} height={230} />
</div>
{#if view.earnings}<GridCard title="Earnings" grid={view.earnings} />{/if}
<details>
  <summary>More: deciles, scores and the decision curve</summary>
  <div class="more">
    <GridCard title="Deciles" grid={view.deciles} caption={view.decilesCaption} />
    <GridCard title="Scores" grid={view.scores} />
    <FigureCard figure={view.decisionCurve} />
  </div>
</details>

<style>
  .main,
  .more {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(400px, 100%), 1fr));
    gap: var(--space-3);
  }

  .more {
    margin-top: var(--space-2);
  }

  .headline {
    min-height: 2lh;
    font-size: 15px;
  }
</style>
