<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { formatFixed, formatPercent, plural } from '@shared/core/format';
  import { commonestShare, type Metrics } from '@shared/metrics/metrics';
  import type { scoreBasis } from '@shared/task/validation';
  import { session } from '../../state/session.svelte';

  const WORDS = { waiting: 'Not fitted', failed: 'Failed', skipped: 'Skipped', blocked: 'Not fitted' };
  /** Where one class has this share of the rows, accuracy mostly repeats that share, whatever the model. */
  const LOPSIDED = 2 / 3;

  const { model, basis }: { model: string; basis: ReturnType<typeof scoreBasis> } = $props();
  const state = $derived(session.stateOf(model));

  function headline(metrics: Metrics): [score: string, name: string] {
    const { accuracy, auc } = metrics;
    return auc !== null && commonestShare(metrics) >= LOPSIDED
      ? [formatFixed(auc), `${basis} AUC`]
      : [formatPercent(accuracy), `${basis} accuracy`];
  }
</script>

<span class="state row soft">
  {#if state?.is === 'done'}
    {const [score, scoreName] = $derived(headline(state.evaluation.metrics))}
    <span class="clip">
      <span class="score number">{score}</span>
      {scoreName}
    </span>
    {#if state.warnings > 0}<TriangleAlert
        size={13}
        role="img"
        aria-label={plural(state.warnings, 'warning')}
      />{/if}
  {:else if !state || state.is === 'fitting'}
    <progress class="grow" aria-label="Fitting" value={state?.share ?? 0}></progress>
  {:else}
    {WORDS[state.is]}
  {/if}
</span>

<style>
  .state {
    justify-content: space-between;
    gap: var(--space-1);
    height: 1lh;
    font-size: var(--text-xs);
  }

  .score {
    color: var(--text);
    font-weight: 600;
  }

  .state :global(svg) {
    color: var(--caution);
  }
</style>
