<script lang="ts">
  import { quote } from '@shared/format';
  import { type ComparisonView, criteriaGroups, scoresGrid } from '@shared/views/comparison';
  import { cutoffGrid, describeCutoff, describeFoldCutoffs } from '@shared/views/cutoff';
  import { criteriaGrid, describeCriteria } from '@shared/views/posterior';
  import type { ReportSnapshot } from '@shared/views/report';
  import PrintedFigures from './PrintedFigures.svelte';
  import PrintedGrid from './PrintedGrid.svelte';

  const { snapshot, comparison }: { snapshot: ReportSnapshot; comparison: ComparisonView } = $props();
  const { task, importance } = $derived(snapshot);
  const { positive, gains, placings, curves, basis } = $derived(comparison);
</script>

<section class="flow">
  <h2>The comparison</h2>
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
  {#if importance}<PrintedFigures
      figures={[{ ...importance, title: `${importance.title}: ${placings[0].name}` }]}
      height={120}
    />{/if}
  {#each criteriaGroups(placings).filter((fits) => fits.length > 1) as fits (fits[0].criteria.outcomeKey)}
    <PrintedGrid
      title="Information criteria"
      grid={criteriaGrid(fits)}
      caption={describeCriteria(fits[0].criteria)}
    />
  {/each}
</section>
