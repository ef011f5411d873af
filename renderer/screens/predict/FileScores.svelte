<script lang="ts">
  import type { Model } from '@shared/core/work/work';
  import { classGrid } from '@shared/present/score-lines';
  import type { ValueOf } from '@shared/queries/registry';
  import type { NewRows } from '@shared/queries/schemas/engine';
  import FigureCard from '../../charts/FigureCard.svelte';
  import Callout from '../../components/Callout.svelte';
  import GridCard from '../../components/GridCard.svelte';
  import Scroller from '../../components/Scroller.svelte';
  import ConfusionMatrix from '../../result/ConfusionMatrix.svelte';
  import { addRecalibrated, keepAsTestTable } from '../../state/predicting';
  import { session } from '../../state/session.svelte';

  interface Props {
    model: Model;
    file: NewRows;
    scores: Extract<ValueOf<'fileScores'>, { ok: true }>['value'];
  }
  const { model, file, scores }: Props = $props();
  const { view, reading, recalibration } = $derived(scores);
  const { test } = $derived(session.work);
  const isTest = $derived(test?.source.id === file.source.id);
</script>

<Callout tone={view.tone} message={view.sentence}>
  {#if recalibration}
    <button
      class="button"
      title="Adds a copy of the model whose probabilities match the level of these rows, and predicts with it."
      onclick={() => addRecalibrated(model, recalibration)}
    >
      Recalibrate as a new model
    </button>
  {/if}
  {#if isTest}
    <span class="help kept">This is the test table.</span>
  {:else}
    <button
      class="button"
      title="Scores every model on this file, and keeps it in the project and the report."
      onclick={() => keepAsTestTable({ source: { ...file.source }, reading })}
    >
      {test ? 'Replace the test table' : 'Keep as the test table'}
    </button>
  {/if}
</Callout>
{#each view.warnings.filter(({ note }) => !note) as { message }, at (at)}<Callout
    tone="caution"
    {message}
  />{/each}
<div class="cards" style:--narrowest-card="480px">
  <GridCard {...view.scores} />
  <div class="stack">
    <div class="card stack tight">
      <h3>Confusion matrix</h3>
      <Scroller label="Confusion">
        <ConfusionMatrix classes={view.classes} confusion={view.evaluation.confusion} />
      </Scroller>
    </div>
    <GridCard title="Scores by class" grid={classGrid(view.evaluation.metrics)} />
  </div>
</div>
<div class="cards">
  {#each view.curves as figure (figure.title)}<FigureCard {figure} height={220} />{/each}
</div>
{#each view.warnings.filter(({ note }) => note) as { message }, at (at)}<Callout
    tone="note"
    {message}
  />{/each}

<style>
  .kept {
    padding: 0 var(--space-2);
  }
</style>
