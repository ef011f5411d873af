<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { plural } from '@shared/core/format';
  import { WEIGHTS_CAPTION, WEIGHTS_TITLE } from '@shared/present/blend-weights';
  import { classGrid } from '@shared/present/score-lines';
  import FigureCard from '../charts/FigureCard.svelte';
  import Callout from '../components/Callout.svelte';
  import GridCard from '../components/GridCard.svelte';
  import HelpLink from '../components/HelpLink.svelte';
  import { place, show } from '../state/place.svelte';
  import ConfusionCard from './ConfusionCard.svelte';
  import OverlayPicker from './OverlayPicker.svelte';
  import ScoreList from './ScoreList.svelte';
  import type { TabProps } from './tabs';

  const props: TabProps = $props();
  const { model, result, evaluation } = $derived(props);
  /** A part of the model's own then takes the place of the scores, beside the confusion matrix. */
  const hasLead = $derived(result.learning !== undefined || result.weights !== undefined);
  /** The confusion matrix then needs a row to itself. */
  const isLarge = $derived(result.classes.length > (result.learning ? 3 : 5));

  function watch(): void {
    Object.assign(place, { surfaceModel: model.id, exploreTab: 'Pairs' });
    show('explore');
  }
</script>

{#snippet watchButton()}
  <button class="link row" onclick={watch}><Play size={11} />Watch it learn</button>
{/snippet}

{#snippet scores()}
  <div class="card stack tight">
    <div class="row">
      <h3>Scores on {plural(evaluation.metrics.rows, `${result.basis} row`)}</h3>
      <HelpLink topic="the-scores" />
    </div>
    <ScoreList metrics={evaluation.metrics} positive={result.positive} />
  </div>
{/snippet}

{#if result.posterior?.verdict.passed}<Callout tone="good" message={result.posterior.verdict.message} />{/if}
<div class="cards">
  {#if result.learning}
    <FigureCard figure={result.learning.curve} height={160}>
      <OverlayPicker {model} automatic={result.learning.stepSize} />
      {#if !result.learning.weights}{@render watchButton()}{/if}
    </FigureCard>
    {#if result.learning.weights}
      <FigureCard figure={result.learning.weights} height={160}>{@render watchButton()}</FigureCard>
    {/if}
  {/if}
  {#if result.weights}<GridCard title={WEIGHTS_TITLE} grid={result.weights} caption={WEIGHTS_CAPTION} />{/if}
  {#if !isLarge}
    <ConfusionCard {...props} />
    {#if !hasLead}{@render scores()}{/if}
  {/if}
</div>
{#if isLarge}<ConfusionCard {...props} />{/if}
{#if result.tuning}<FigureCard figure={result.tuning.figure} height={180} />{/if}
<div class="cards">
  {#if isLarge || hasLead}{@render scores()}{/if}
  <GridCard
    title="Scores by class"
    grid={classGrid(evaluation.metrics)}
    caption="Precision is how often a prediction of the class is right; recall is how much of the class is found."
  />
</div>
