<script lang="ts">
  import { quote } from '@shared/core/format';
  import { criteriaGroups, scoresGrid, type ComparisonView } from '@shared/present/comparison';
  import { cutoffGrid, describeCutoff, describeFoldCutoffs } from '@shared/present/cutoff';
  import { criteriaGrid, describeCriteria } from '@shared/present/posterior';
  import type { ReportSnapshot } from '@shared/present/report';
  import PrintedFigures from './PrintedFigures.svelte';
  import PrintedGrid from './PrintedGrid.svelte';

  const { snapshot, comparison }: { snapshot: ReportSnapshot; comparison: ComparisonView } = $props();
  const { task } = $derived(snapshot);
  const { positive, gains, ranked, curves, basis } = $derived(comparison);
</script>

<section class="flow">
  <h2>The comparison</h2>
  {#if comparison.details}<p>{comparison.details}</p>{/if}
  <PrintedGrid title="All scores on the {basis} rows" grid={scoresGrid(comparison)} />
  <PrintedFigures figures={curves[0].figures} across={3} sharedLegend />
  {#if positive !== null && gains}
    <PrintedGrid
      title="Finding {quote(positive)}"
      grid={cutoffGrid(comparison, task.cutoffRule)}
      caption="{describeCutoff(task, positive)}. {describeFoldCutoffs(task)}"
    />
    <PrintedFigures figures={[gains]} />
  {/if}

  {#each criteriaGroups(ranked).filter((fits) => fits.length > 1) as fits (fits[0].criteria.outcomeKey)}
    <PrintedGrid
      title="Information criteria"
      grid={criteriaGrid(fits)}
      caption={describeCriteria(fits[0].criteria)}
    />
  {/each}
</section>
