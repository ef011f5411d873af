<script lang="ts">
  import { WEIGHTS_CAPTION, WEIGHTS_TITLE } from '@shared/present/blend-weights';
  import { coefficientGrid, describeCoefficients, describeOdds } from '@shared/present/coefficients';
  import type { ReportedModel } from '@shared/present/report/snapshot';
  import TreeDrawing from '../result/TreeDrawing.svelte';
  import PrintedFigures from './PrintedFigures.svelte';
  import PrintedGrid from './PrintedGrid.svelte';
  import PrintedOdds from './PrintedOdds.svelte';

  /** Unless it is `full`, it has what can be drawn, and leaves the tables to a journal. */
  const { reported, full }: { reported: ReportedModel; full: boolean } = $props();
  const { model, result } = $derived(reported);
  const odds = $derived(reported.odds?.effects.length ? reported.odds : null);
</script>

{#if odds}<PrintedOdds {odds} units={model.units ?? []} {full} />{/if}
{#if result.selection && full}<PrintedGrid {...result.selection} />{/if}
{#if result.coefficients && full}
  <PrintedGrid
    title="Coefficients"
    grid={coefficientGrid(result.coefficients)}
    caption="{describeOdds(result.coefficients)} {describeCoefficients(result.coefficients, result)}"
  />
{/if}
{#if result.tree}
  <div class="block">
    <h3>The tree</h3>
    <p class="lead help">{result.tree.drawing.caption}</p>
    <TreeDrawing {...result.tree.drawing} />
  </div>
  {#if full}<PrintedGrid title="Rules" {...result.tree.rules} />{/if}
{/if}
{#if result.effects && full}
  <h3>The fitted curves</h3>
  <p class="lead help">{result.effects.caption}</p>
  <PrintedFigures figures={result.effects.figures} height={170} sharedLegend />
{/if}
{#if result.weights}<PrintedGrid title={WEIGHTS_TITLE} grid={result.weights} caption={WEIGHTS_CAPTION} />{/if}
