<script lang="ts">
  import { range } from 'd3-array';
  import { formatCount, plural } from '@shared/core/format';
  import type { Warning } from '@shared/core/problem';
  import { WEIGHTS_CAPTION, WEIGHTS_TITLE } from '@shared/present/blend-weights';
  import { coefficientGrid, describeCoefficients, describeOdds } from '@shared/present/coefficients';
  import type { ReportedModel } from '@shared/present/report';
  import { describeSettings } from '@shared/present/report-methods';
  import { classGrid } from '@shared/present/score-lines';
  import Callout from '../components/Callout.svelte';
  import ConfusionMatrix from '../result/ConfusionMatrix.svelte';
  import ScoreList from '../result/ScoreList.svelte';
  import TreeDrawing from '../result/TreeDrawing.svelte';
  import BayesianParts from './BayesianParts.svelte';
  import PrintedAnimation from './PrintedAnimation.svelte';
  import PrintedFigures from './PrintedFigures.svelte';
  import PrintedGrid from './PrintedGrid.svelte';
  import PrintedOdds from './PrintedOdds.svelte';
  import PrintedWarnings from './PrintedWarnings.svelte';

  /** Digits that fit across the page beside the class names, a cell's padding counting as two. */
  const DIGITS_ACROSS = 76;

  const props: { reported: ReportedModel; said: Warning[]; diagnostics: boolean } = $props();
  const { reported, said, diagnostics } = $derived(props);
  const { model, info, result, evaluation, ranges } = $derived(reported);
  const { confusion, metrics } = $derived(evaluation);
  const warnings = $derived(
    result.warnings.filter((own) => !said.some(({ message }) => message === own.message)),
  );
  const isSmall = $derived(result.classes.length <= 4 && result.classes.every((name) => name.length <= 12));
  const columnGroups = $derived.by(() => {
    const widest = Math.max(2, formatCount(Math.max(...confusion.flat())).length) * (ranges ? 1.8 : 1);
    const [count, most] = [confusion[0].length, Math.floor(DIGITS_ACROSS / (widest + 2))];
    const each = Math.ceil(count / Math.ceil(count / most));
    return range(0, count, each).map((first) => range(first, Math.min(count, first + each)));
  });
</script>

{#snippet scores()}
  <div>
    <h3>Scores on {plural(metrics.rows, `${result.basis} row`)}</h3>
    <ScoreList {metrics} positive={result.positive} />
  </div>
{/snippet}

{#snippet matrix(columns: number[])}
  <div class="block" style:--cell-height={isSmall ? undefined : '1.9em'}>
    <h3>Confusion matrix{columns[0] > 0 ? ', continued' : ''}</h3>
    <ConfusionMatrix classes={result.classes} {confusion} {ranges} {columns} />{#if ranges}<p class="help">
        Under a count is its range over 95% of the posterior draws.
      </p>{/if}
  </div>
{/snippet}

<section class="flow">
  <div class="block flow">
    <h2>{model.name}</h2>
    <p>
      {#if reported.ownTerms}{info.label} {reported.ownTerms}.{:else}{info.summary}{/if}
      <span class="soft">{describeSettings(reported)}</span>
    </p>
    {#if reported.earlier}<p class="soft">
        An earlier version of Sepal fitted this model. Fitting it again may change its scores.
      </p>{/if}
    {#if result.posterior?.verdict.passed}<Callout
        tone="good"
        message={result.posterior.verdict.message}
      />{/if}<PrintedWarnings {warnings} />
    <div class={{ halves: isSmall }}>
      {@render scores()}
      {#if isSmall}{@render matrix(columnGroups[0])}{/if}
    </div>
  </div>
  {#if !isSmall}
    {#each columnGroups as columns (columns[0])}{@render matrix(columns)}{/each}
  {/if}
  {#if !info.guesses}<PrintedGrid title="Scores by class" grid={classGrid(metrics)} />{/if}
  {#if reported.odds?.effects.length}<PrintedOdds odds={reported.odds} units={model.units ?? []} />{/if}
  {#if result.selection}<PrintedGrid {...result.selection} />{/if}
  {#if result.coefficients}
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
    <PrintedGrid title="Rules" {...result.tree.rules} />
  {/if}
  {#if result.effects}
    <h3>Effects</h3>
    <p class="lead help">{result.effects.caption}</p>
    <PrintedFigures figures={result.effects.figures} height={170} sharedLegend />
  {/if}
  {#if result.weights}<PrintedGrid
      title={WEIGHTS_TITLE}
      grid={result.weights}
      caption={WEIGHTS_CAPTION}
    />{/if}
  {#if diagnostics && !info.guesses}
    <PrintedFigures figures={result.curves} across={3} sharedLegend />
    {#if result.tuning}<PrintedFigures figures={[result.tuning.figure]} />{/if}
    {#if result.learning}<PrintedFigures
        figures={[result.learning.curve, result.learning.weights].filter((figure) => figure !== null)}
      />{/if}
    {#if reported.keyFrames}<PrintedAnimation {...reported.keyFrames} />{/if}
    <BayesianParts {...reported} />
  {/if}
</section>
