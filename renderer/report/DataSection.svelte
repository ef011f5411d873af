<script lang="ts">
  import { byClassGrid } from '@shared/present/explore/by-class';
  import type { ReportSnapshot } from '@shared/present/report';
  import { classBalanceGrid, featureGrid } from '@shared/present/report-text';
  import PrintedGrid from './PrintedGrid.svelte';
  import PrintedWarnings from './PrintedWarnings.svelte';

  /** The characters that fit across a page, beside the features' names. */
  const PAGE_CHARACTERS = 85;

  const { snapshot }: { snapshot: ReportSnapshot } = $props();
  const { table, task, taskSummary, byClass } = $derived(snapshot);
  const tabled = $derived(byClass && byClassGrid(byClass, 'Automatic'));
  const longestCell = $derived(
    Math.max(...(tabled?.grid.rows ?? []).flatMap((cells) => cells.slice(1).map(({ length }) => length))),
  );
</script>

<section class="flow">
  <h2>The data</h2>
  <PrintedGrid title="Classes" grid={classBalanceGrid(taskSummary)} />
  <PrintedGrid title="Features" {...featureGrid(table, task)} />
  {#if tabled}<PrintedGrid
      title="Features by class"
      across={Math.max(1, Math.min(6, Math.floor(PAGE_CHARACTERS / longestCell)))}
      {...tabled}
    />{/if}
  <PrintedWarnings warnings={[...table.warnings, ...taskSummary.warnings]} />
</section>
