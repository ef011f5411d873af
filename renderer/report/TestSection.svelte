<script lang="ts">
  import { TEST_CAPTION } from '@shared/present/monitor/test-view';
  import type { ReportedTest } from '@shared/present/report/snapshot';
  import ConfusionMatrix from '../result/ConfusionMatrix.svelte';
  import PrintedFigures from './PrintedFigures.svelte';
  import PrintedGrid from './PrintedGrid.svelte';
  import PrintedWarnings from './PrintedWarnings.svelte';

  const MOST_BRIEF_MODELS = 5;
  const MOST_CLASSES = 8;

  const { test, full }: { test: ReportedTest; full: boolean } = $props();
  const { own, drift, grid } = $derived(test);
  const rows = $derived(full ? grid.rows : grid.rows.slice(0, MOST_BRIEF_MODELS));
</script>

<section class="flow">
  <h2>The test table</h2>
  {#if own.ok}
    {const view = $derived(own.value)}
    <p class="lead"><strong>{view.sentence}</strong> {drift?.sentence}</p>
    <PrintedGrid
      title="{rows.length < grid.rows.length ? 'The leading models' : 'Each model'} on {test.file}"
      grid={{ ...grid, rows }}
      caption={TEST_CAPTION}
    />
    {#if full}
      <PrintedWarnings warnings={view.warnings} />
      {#if !view.hasSeen}
        <PrintedGrid {...view.scores} />
        {#if view.classes.length <= MOST_CLASSES}
          <div class="block">
            <h3>Confusion matrix on {test.file}</h3>
            <ConfusionMatrix classes={view.classes} confusion={view.evaluation.confusion} />
          </div>
        {/if}
        <PrintedFigures figures={view.curves} across={3} height={200} sharedLegend />
      {/if}
      {#if drift}<PrintedGrid {...drift.table} />{/if}
    {/if}
  {:else}
    <PrintedWarnings warnings={[own.problem]} />
  {/if}
</section>
