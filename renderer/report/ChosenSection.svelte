<script lang="ts">
  import type { ComparisonView } from '@shared/present/comparison';
  import { effectsCaption } from '@shared/present/explain/effect-figures';
  import { describeParameters, parameterGrid } from '@shared/present/posterior';
  import { printedWarnings } from '@shared/present/report/data';
  import { roomOf, type ReportSnapshot } from '@shared/present/report/snapshot';
  import { chosenRank, describeOutcome } from '@shared/present/report/summary';
  import Callout from '../components/Callout.svelte';
  import ModelParts from './ModelParts.svelte';
  import ModelScores from './ModelScores.svelte';
  import PrintedFigures from './PrintedFigures.svelte';
  import PrintedGrid from './PrintedGrid.svelte';

  const MOST_EFFECTS = 6;
  const MOST_PARAMETERS = 5;

  const { snapshot, comparison }: { snapshot: ReportSnapshot; comparison: ComparisonView } = $props();
  const { options, task, drivers, decisions, segments } = $derived(snapshot);
  const reported = $derived(snapshot.models[0]);
  const { result, sampler } = $derived(reported);
  const room = $derived(roomOf(options));
  const isJournal = $derived(options.preset === 'journal');
</script>

<section class="flow">
  <ModelScores
    {reported}
    title="The model: {reported.model.name}"
    warnings={printedWarnings(result.warnings, room.notes)}
    mostClasses={room.classes}
    brief={!isJournal}
  >
    <p>{describeOutcome(chosenRank(snapshot, comparison), comparison, task)}</p>
  </ModelScores>
  {#if drivers?.figures.length}
    <h3>How the chance follows each driver</h3>
    <p class="lead help">{effectsCaption(comparison.positive, task)}</p>
    <PrintedFigures figures={drivers.figures.slice(0, MOST_EFFECTS)} height={165} sharedLegend />
  {/if}
  {#if decisions}
    {#if decisions.earnings}<PrintedGrid title="What acting earns" grid={decisions.earnings} />{/if}
    {#if isJournal}
      <div class="halves block">
        <div><PrintedGrid title="Discrimination and calibration" grid={decisions.scores} /></div>
        <div><PrintedFigures figures={[decisions.decisionCurve]} share={0.47} height={190} /></div>
      </div>
    {/if}
    <PrintedGrid title="The rows by decile" grid={decisions.deciles} caption={decisions.decilesCaption} />
  {/if}
  {#each segments as { column, grid, warnings, gaps, summary, caption } (column)}
    <PrintedGrid
      title="Scores by {column}"
      {grid}
      caption={[...warnings, gaps, summary, caption].join(' ')}
    />
  {/each}
  <ModelParts {reported} full={isJournal} />
  {#if result.posterior && !options.sections.includes('diagnostics')}
    {const listed = $derived(result.posterior.parameters.slice(0, MOST_PARAMETERS))}
    <PrintedGrid
      title="The sampler"
      grid={parameterGrid(listed)}
      caption={describeParameters(result.posterior, listed.length)}
    />
    {#if sampler}<PrintedFigures figures={sampler.figures.slice(0, 2)} height={150} />{/if}
    {#if result.check}<Callout
        tone={result.check.verdict.passed ? 'good' : 'caution'}
        message={result.check.verdict.message}
      />{/if}
  {/if}
</section>
