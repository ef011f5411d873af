<script lang="ts">
  import { formatPercent } from '@shared/core/format';
  import type { ComparisonView } from '@shared/present/comparison';
  import FittedName from '../../components/FittedName.svelte';
  import Scroller from '../../components/Scroller.svelte';
  import ConfusionView from '../../result/ConfusionView.svelte';

  const { view }: { view: ComparisonView } = $props();
  const names = $derived(view.ranked.map(({ name }) => name));
  const narrowest = $derived(Math.max(255, 130 + 44 * view.classes.length));
</script>

<div class="matrices" style:grid-template-columns="repeat(auto-fill, minmax(min({narrowest}px, 100%), 1fr))">
  {#each view.ranked as { id, name, evaluation } (id)}
    <div class="card stack tight">
      <div class="row">
        <h3 class="row grow" title={name}><FittedName {name} among={names} /></h3>
        <span class="help number">{formatPercent(evaluation.metrics.accuracy)} right</span>
      </div>
      <Scroller label="Confusion of {name}">
        <ConfusionView classes={view.classes} confusion={evaluation.confusion} />
      </Scroller>
    </div>
  {/each}
</div>

<style>
  .matrices {
    --cell-height: 2.1em;
    display: grid;
    gap: var(--space-3);
  }
</style>
