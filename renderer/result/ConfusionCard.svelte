<script lang="ts">
  import { formatPercent } from '@shared/core/format';
  import { formatCutoff } from '@shared/metrics/cutoff';
  import type { Cell } from '@shared/present/cell-rows';

  import ChartMenu from '../charts/ChartMenu.svelte';
  import { confusionDrawing } from '../charts/heat-map';
  import Callout from '../components/Callout.svelte';
  import HelpLink from '../components/HelpLink.svelte';
  import Scroller from '../components/Scroller.svelte';
  import Segmented from '../components/Segmented.svelte';
  import { query } from '../state/query.svelte';
  import CellRowsDialog from './CellRowsDialog.svelte';
  import ConfusionView from './ConfusionView.svelte';
  import DecisionFields from './DecisionFields.svelte';
  import { isPictured } from './confusion-size';
  import { showDecisions } from './decision-settings';
  import type { TabProps } from './tabs';

  const UNITS = ['Counts', '%'] as const;
  const { model, task, result, evaluation, cutoff }: TabProps = $props();
  let unit = $state<(typeof UNITS)[number]>('Counts');
  let picked = $state.raw<Cell | null>(null);
  const ranges = query('confusionRanges', () => (result.posterior ? { model: model.id } : null));
  const pictured = $derived(isPictured(result.classes));
  const missed = query('missedClass', () => (result.positive === null ? null : { model: model.id }));
</script>

<div class="card stack" style:--cell-height={result.classes.length > 5 ? '2em' : undefined}>
  <div class="head row">
    <h3 class="clip">Confusion matrix</h3>
    <HelpLink topic="the-confusion-matrix" />
    <span class="grow"></span>
    {#if !pictured}<Segmented
        label="Show counts, or shares of each row"
        options={UNITS}
        value={unit}
        onchange={(next) => (unit = next)}
      />{/if}<ChartMenu
      title="Confusion matrix"
      drawing={() =>
        confusionDrawing(result.classes, evaluation.confusion, `${model.name}, on the ${result.basis} rows`)}
    />
  </div>
  <Scroller label="Confusion">
    <ConfusionView
      classes={result.classes}
      confusion={evaluation.confusion}
      shares={unit === '%'}
      ranges={ranges.fresh ? ranges.value : null}
      onpick={(cell) => (picked = cell)}
    />
  </Scroller>
  <DecisionFields {task} positive={result.positive} rows={evaluation.metrics.rows} />
  {#if result.positive !== null && task.cutoffRule}
    <p class="help">That gives a cut-off of {formatCutoff(cutoff)}.</p>
  {:else if missed.valid && missed.value?.caveat}
    {const { note, message } = $derived(missed.value.caveat)}
    <Callout tone={note ? 'note' : 'caution'} {message}>
      <button class="link" onclick={showDecisions}>Choose a cut-off</button>
    </Callout>
  {/if}
  <p class="help">
    {formatPercent(evaluation.metrics.accuracy)} of the {result.basis} rows are right. Click {pictured
      ? 'a confusion'
      : 'a cell'} to list its rows. {#if task.weights?.as === 'survey'}The counts are weighted, and rounded.{/if}
    {#if result.posterior && !pictured}Under a count is its range over 95% of the posterior draws.{/if}
  </p>
</div>

{#if picked}
  <CellRowsDialog model={model.id} classes={result.classes} cell={picked} onclose={() => (picked = null)} />
{/if}

<style>
  .card {
    gap: var(--space-2);
  }

  .head {
    gap: 2px;
    margin-top: -3px;
  }

  .help {
    margin-top: auto;
  }
</style>
