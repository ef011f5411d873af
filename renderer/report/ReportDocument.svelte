<script lang="ts">
  import './report.css';
  import {
    formatCount,
    formatFixed,
    formatList,
    formatPercent,
    plural,
    quote,
    quoteList,
  } from '@shared/format';
  import { describeStep } from '@shared/prepare/describe';
  import { describeValidation, scoreBasis } from '@shared/task/validation';
  import type { Grid } from '@shared/views/grid';
  import { describeReading } from '@shared/views/reading';
  import type { ReportSnapshot } from '@shared/views/report';
  import { formatAccuracyInterval } from '@shared/views/score-lines';
  import { provideClassOrder } from '../charts/theme';
  import GridTable from '../components/GridTable.svelte';
  import Facts from './Facts.svelte';
  import ModelSection from './ModelSection.svelte';
  import PrintedWarnings from './PrintedWarnings.svelte';

  const MOST_FEATURES = 100;
  const { snapshot, version }: { snapshot: ReportSnapshot; version: string } = $props();
  const { options, task, table, taskSummary, models, unfitted, date } = $derived(snapshot);
  const classes = $derived(taskSummary.classes.map(({ name }) => name));
  provideClassOrder(() => classes);

  const summary: Grid = $derived({
    head: ['Model', 'Accuracy', '95% interval', 'Balanced accuracy', 'Log-loss', 'AUC'],
    rows: models.map(({ model, evaluation: { metrics } }) => [
      model.name,
      formatPercent(metrics.accuracy),
      formatAccuracyInterval(metrics),
      formatPercent(metrics.balancedAccuracy),
      formatFixed(metrics.logLoss),
      formatFixed(metrics.auc),
    ]),
    nameColumns: 1,
  });
</script>

<article class="report">
  <header class="flow">
    <h1>{options.title}</h1>
    <p class="soft">{[options.author, date, `Sepal ${version}`].filter(Boolean).join(' · ')}</p>
    {#if options.notes.trim()}<p class="notes">{options.notes}</p>{/if}
  </header>

  <section class="flow">
    <h2>The task</h2>
    <Facts
      facts={{
        Table: `${table.name}, with ${plural(table.rows, 'row')} and ${plural(table.columns.length, 'column')}`,
        'Read as': describeReading(table.reading),
        Preparing: snapshot.steps.map(describeStep).join(' '),
        Target: task.target,
        Classes: formatList(
          taskSummary.used.map(({ name, count }) => `${name} (${formatCount(count)})`),
          task.classes.length,
        ),
        'Positive class':
          taskSummary.positive !== null &&
          `${quote(taskSummary.positive)}, predicted above a probability of ${task.cutoff}`,
        Threshold: task.threshold !== null && `A row is undecided unless a class is above ${task.threshold}`,
        Features: formatList(task.features, MOST_FEATURES),
        'Missing values':
          task.missing === 'fill' ? 'Filled from the training rows' : 'Their rows are dropped',
        Validation: describeValidation(task.validation),
        Seed: String(task.seed),
      }}
    />
    <PrintedWarnings warnings={[...table.warnings, ...taskSummary.warnings]} />
  </section>

  <section class="block flow">
    <h2>Scores on the {scoreBasis(task.validation)} rows</h2>
    <GridTable grid={summary} label="Scores of the models" />
    {#if unfitted.length > 0}<p class="help">Not fitted, and so left out: {quoteList(unfitted)}.</p>{/if}
  </section>

  {#each models as reported (reported.model.id)}<ModelSection {...reported} />{/each}
</article>
