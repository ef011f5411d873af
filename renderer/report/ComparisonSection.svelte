<script lang="ts">
  import { quote } from '@shared/core/format';
  import { criteriaGroups, type ComparisonView } from '@shared/present/comparison';
  import { cutoffGrid, describeCutoff, describeFoldCutoffs } from '@shared/present/cutoff';
  import { criteriaGrid, describeCriteria } from '@shared/present/posterior';
  import { explainStandings, rankingGrid, scoresGrid } from '@shared/present/ranking';
  import type { ReportSnapshot } from '@shared/present/report/snapshot';
  import GridTable from '../components/GridTable.svelte';
  import PrintedFigures from './PrintedFigures.svelte';
  import PrintedGrid from './PrintedGrid.svelte';

  /** More curves would hide each other. */
  const MOST_DRAWN = 3;

  const { snapshot, comparison }: { snapshot: ReportSnapshot; comparison: ComparisonView } = $props();
  const { task, options, models } = $derived(snapshot);
  const { positive, ranked, curves, basis } = $derived(comparison);
  const drawn = $derived(models.slice(0, MOST_DRAWN).map(({ model }) => model.name));
  // The first colours of the palette differ most.
  const figures = $derived(
    curves[0].figures.map((figure) => ({
      ...figure,
      series: figure.series.flatMap((own) => {
        if (own.unlisted) return own;
        return drawn.includes(own.name) ? { ...own, ink: { series: drawn.indexOf(own.name) } } : [];
      }),
    })),
  );
  const isFull = $derived(options.preset === 'journal' || options.sections.includes('others'));
</script>

<section class="flow">
  <h2>The comparison</h2>
  <p><strong>{comparison.verdict}</strong></p>
  <div class="ranking block"><GridTable grid={rankingGrid(comparison)} label="Ranking" copies={false} /></div>
  {#if comparison.details}<p class="help">{comparison.details} {explainStandings(comparison)}</p>{/if}
  <!-- In a brief, a test table's scores take the room of the curves. -->
  {#if isFull || !snapshot.test}<PrintedFigures {figures} across={3} height={200} sharedLegend />{/if}
  {#if isFull}
    <PrintedGrid title="All scores on the {basis} rows" grid={scoresGrid(comparison)} />
    {#if positive !== null}
      <PrintedGrid
        title="Finding {quote(positive)}"
        grid={cutoffGrid(comparison, task.cutoffRule)}
        caption="{describeCutoff(task, positive)}. {describeFoldCutoffs(task)}"
      />
    {/if}
    {#each criteriaGroups(ranked).filter((fits) => fits.length > 1) as fits (fits[0].criteria.outcomeKey)}
      <PrintedGrid
        title="Information criteria"
        grid={criteriaGrid(fits)}
        caption={describeCriteria(fits[0].criteria)}
      />
    {/each}
  {/if}
</section>

<style>
  .ranking :global(table) {
    font-size: 9.5px;
  }

  .ranking :global(:is(thead th, tbody th:nth-child(2))) {
    white-space: nowrap;
  }

  .ranking :global(tbody th:first-child) {
    min-width: 12.5em;
  }
</style>
