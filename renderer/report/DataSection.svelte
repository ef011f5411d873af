<script lang="ts">
  import { byClassGrid } from '@shared/present/explore/by-class';
  import type { ReportSnapshot } from '@shared/present/report';
  import { classBalanceGrid, featureGrid } from '@shared/present/report-text';
  import PrintedGrid from './PrintedGrid.svelte';
  import PrintedWarnings from './PrintedWarnings.svelte';

  const { snapshot }: { snapshot: ReportSnapshot } = $props();
  const { table, task, taskSummary, byClass } = $derived(snapshot);
</script>

<section class="flow">
  <h2>The data</h2>
  <PrintedGrid title="Classes" grid={classBalanceGrid(taskSummary)} />
  <PrintedGrid title="Features" {...featureGrid(table, task)} />
  {#if byClass}<PrintedGrid
      title="Features by class"
      across={5}
      {...byClassGrid(byClass, 'Automatic')}
    />{/if}
  <PrintedWarnings warnings={[...table.warnings, ...taskSummary.warnings]} />
</section>
