<script lang="ts">
  import type { Task } from '@shared/core/work/task';
  import type { ComparisonView } from '@shared/present/comparison';
  import { cutoffGrid, describeCutoff, describeFoldCutoffs } from '@shared/present/cutoff';
  import FigureCard from '../../charts/FigureCard.svelte';
  import GridCard from '../../components/GridCard.svelte';
  import { showDecisions } from '../../result/decision-settings';

  const { view, task }: { view: ComparisonView; task: Task } = $props();
</script>

<div class="both">
  <div class="counts">
    <GridCard
      title="At this cut-off"
      grid={cutoffGrid(view, view.aim)}
      caption="{describeCutoff(
        task,
        view.positive ?? '',
      )}. The counts are of the {view.basis} rows. {describeFoldCutoffs(task)}"
    >
      <p><button class="link" onclick={showDecisions}>Change the cut-off</button></p>
    </GridCard>
  </div>
  {#if view.gains}<div class="gains"><FigureCard figure={view.gains} height={250} /></div>{/if}
</div>

<style>
  .both {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-3);
  }

  .counts {
    display: grid;
    flex: 3 1 520px;
    grid-template-columns: minmax(0, 1fr);
  }

  .gains {
    display: grid;
    flex: 2 1 340px;
  }
</style>
