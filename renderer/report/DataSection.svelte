<script lang="ts">
  import { classBalanceGrid, featureGrid } from '@shared/present/report-text';
  import type { ReportSnapshot } from '@shared/present/report';
  import PrintedGrid from './PrintedGrid.svelte';
  import PrintedWarnings from './PrintedWarnings.svelte';

  const { snapshot }: { snapshot: ReportSnapshot } = $props();
  const { table, task, taskSummary } = $derived(snapshot);
</script>

<section class="flow">
  <h2>The data</h2>
  <PrintedGrid title="Classes" grid={classBalanceGrid(taskSummary)} />
  <PrintedGrid title="Features" {...featureGrid(table, task)} />
  <PrintedWarnings warnings={[...table.warnings, ...taskSummary.warnings]} />
</section>
