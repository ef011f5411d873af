<script lang="ts">
  import { range, sort } from 'd3-array';
  import type { Snippet } from 'svelte';
  import { formatCount, plural } from '@shared/core/format';
  import type { Warning } from '@shared/core/problem';
  import { commonestConfusions } from '@shared/present/confusions';
  import { describeSettings } from '@shared/present/report/methods';
  import type { ReportedModel } from '@shared/present/report/snapshot';
  import { classGrid } from '@shared/present/score-lines';
  import Callout from '../components/Callout.svelte';
  import ConfusionMatrix from '../result/ConfusionMatrix.svelte';
  import ScoreList from '../result/ScoreList.svelte';
  import PrintedGrid from './PrintedGrid.svelte';
  import PrintedWarnings from './PrintedWarnings.svelte';

  /** Digits that fit across the page beside the class names, a cell's padding counting as two. */
  const DIGITS_ACROSS = 76;
  const MOST_LISTED = 8;

  interface Props {
    reported: ReportedModel;
    title: string;
    warnings: Warning[];
    /** With more, only the commonest confusions and the hardest classes are listed. */
    mostClasses: number;
    /** Leaves out what only a statistician reads. */
    brief?: boolean;
    children?: Snippet;
  }

  const { reported, title, warnings, mostClasses, brief = false, children }: Props = $props();
  const { info, result, evaluation, ranges } = $derived(reported);
  const { confusion, metrics } = $derived(evaluation);
  const isSmall = $derived(result.classes.length <= 4 && result.classes.every((name) => name.length <= 12));
  const hardest = $derived(sort(metrics.classes, ({ recall }) => recall ?? 1).slice(0, MOST_LISTED));

  const columnGroups = $derived.by(() => {
    const widest = Math.max(2, formatCount(Math.max(...confusion.flat())).length) * (ranges ? 1.8 : 1);
    const [count, most] = [confusion[0].length, Math.floor(DIGITS_ACROSS / (widest + 2))];
    const each = Math.ceil(count / Math.ceil(count / most));
    return range(0, count, each).map((first) => range(first, Math.min(count, first + each)));
  });
</script>

{#snippet matrix(columns: number[])}
  <div class="block" style:--cell-height={isSmall ? undefined : '1.9em'}>
    <h3>Confusion matrix{columns[0] > 0 ? ', continued' : ''}</h3>
    <ConfusionMatrix classes={result.classes} {confusion} {ranges} {columns} />
    {#if ranges}<p class="help">Under a count is its range over 95% of the posterior draws.</p>{/if}
  </div>
{/snippet}

<div class="block flow">
  <h2>{title}</h2>
  <p>
    {#if reported.ownTerms}{info.label} {reported.ownTerms}.{:else}{info.summary}{/if}
    {#if !brief}<span class="soft">{describeSettings(reported)}</span>{/if}
  </p>
  {#if reported.earlier}<p class="soft">
      An earlier version of Sepal fitted this model. Fitting it again may change its scores.
    </p>{/if}
  {@render children?.()}
  {#if result.posterior?.verdict.passed}<Callout
      tone="good"
      message={result.posterior.verdict.message}
    />{/if}
  <PrintedWarnings warnings={warnings.filter(({ note }) => !note)} />
  <div class={{ halves: isSmall }}>
    <div>
      <h3>Scores on {plural(metrics.rows, `${result.basis} row`)}</h3>
      <ScoreList {metrics} positive={result.positive} {brief} />
    </div>
    {#if isSmall}{@render matrix(columnGroups[0])}{/if}
  </div>
</div>
{#if result.classes.length > mostClasses}
  <PrintedGrid
    title="The commonest confusions"
    grid={commonestConfusions(result.classes, confusion, MOST_LISTED)}
  />
  <PrintedGrid title="The classes that are found least" grid={classGrid({ ...metrics, classes: hardest })} />
{:else}
  {#each isSmall ? [] : columnGroups as columns (columns[0])}{@render matrix(columns)}{/each}
  {#if result.classes.length > 2 && !info.guesses}<PrintedGrid
      title="Scores by class"
      grid={classGrid(metrics)}
    />{/if}
{/if}

{#if !brief}<PrintedWarnings warnings={warnings.filter(({ note }) => note)} />{/if}
