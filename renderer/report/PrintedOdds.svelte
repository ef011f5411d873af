<script lang="ts">
  import type { Unit } from '@shared/core/work/units';
  import type { OddsRatios } from '@shared/explain/odds/odds-ratios';
  import { oddsFigure } from '@shared/present/odds/figure';
  import { oddsTable } from '@shared/present/odds/table';
  import { testsTable } from '@shared/present/odds/tests';
  import PrintedFigures from './PrintedFigures.svelte';
  import PrintedGrid from './PrintedGrid.svelte';

  const { odds, units, full }: { odds: OddsRatios; units: Unit[]; full: boolean } = $props();
  const tests = $derived(testsTable(odds));
</script>

<PrintedFigures figures={[oddsFigure(odds, units)]} height={140} />
{#if full}
  <PrintedGrid {...oddsTable(odds, units)} />
  {#if tests.grid.rows.length > 0}<PrintedGrid {...tests} />{:else}<p class="help">{tests.caption}</p>{/if}
{/if}
