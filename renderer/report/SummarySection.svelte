<script lang="ts">
  import { rankingGrid, type ComparisonView } from '@shared/present/comparison';
  import { rankingFigure } from '@shared/present/figures/ranking';
  import type { ReportSnapshot } from '@shared/present/report';
  import { describeCaveats, describeOutcome, describeQuestion } from '@shared/present/report-text';
  import GridTable from '../components/GridTable.svelte';
  import PrintedFigures from './PrintedFigures.svelte';

  const {
    snapshot,
    comparison,
    notes,
  }: { snapshot: ReportSnapshot; comparison: ComparisonView; notes: string } = $props();
  const caveats = $derived(describeCaveats(snapshot, comparison));
  /** The chart repeats the table, and so gives way where the page would run over. */
  const fitsChart = $derived(
    comparison.basis === 'held-out' &&
      comparison.ranked.length > 1 &&
      2 * comparison.ranked.length + (caveats.join().length + notes.length) / 90 < 24,
  );
</script>

<section class="summary flow">
  <h2>Summary</h2>
  <p>{describeQuestion(snapshot)}</p>
  <div class="verdict block flow">
    <p><strong>{comparison.verdict}</strong></p>
    <p>{describeOutcome(comparison, snapshot.task)}</p>
  </div>
  <div class="ranking">
    <h3>The ranking, on the {comparison.basis} rows</h3>
    <GridTable grid={rankingGrid(comparison)} label="Ranking" />
  </div>
  {#if fitsChart}<PrintedFigures figures={[rankingFigure(comparison)]} height={90} />{/if}
  <div>
    <h3>Caveats</h3>
    <ul class="caveats">
      {#each caveats as caveat, index (index)}<li>{caveat}</li>{/each}
    </ul>
  </div>
  {#if notes.trim()}
    <div>
      <h3>Notes</h3>
      <p class="notes">{notes}</p>
    </div>
  {/if}
</section>

<style>
  .summary {
    font-size: 12px;
  }

  .summary:not(:last-child) {
    break-after: page;
  }

  p,
  li {
    overflow-wrap: anywhere;
  }

  .verdict {
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--accent-soft);
  }

  .ranking :global(table) {
    font-size: 10px;
  }

  .ranking :global(:is(thead th, tbody th:nth-child(2))) {
    white-space: nowrap;
  }

  .ranking :global(tbody th:first-child) {
    min-width: 12.5em;
  }

  .caveats {
    padding-left: 1.2em;
    list-style: disc;
  }

  li + li {
    margin-top: var(--space-1);
  }
</style>
