<script lang="ts">
  import { formatSeconds } from '@shared/core/format';
  import type { FitState } from '@shared/queries/protocol';
  import { engine } from '../../state/engine';
  import { timeLeft } from '../../state/time-left.svelte';

  interface Props {
    model: string;
    state: FitState;
    /** Whether an outdated result is still on screen. */
    outdated: boolean;
  }

  /** Failures that are no fault of the fit's, so that the same fit may yet succeed. */
  const MISHAPS = ['engine-died', 'thread-died'];

  const { model, state, outdated }: Props = $props();
  const left = $derived(timeLeft.of(model));
</script>

{#if state.is === 'fitting'}
  <div class="fitting row">
    <span class="help number">
      {state.share > 0 ? `Fitting, ${Math.floor(100 * state.share)}%${left ? `, ${left}` : ''}` : 'Starting…'}
    </span>
    <progress aria-label="Progress of the fit" value={state.share}></progress>
    <button class="button" onclick={() => engine().cancel(model)}>Cancel</button>
  </div>
{:else if state.is === 'waiting'}
  <div class="row">
    <span class="stale">
      {state.cancelled ? 'Cancelled.' : ''}
      {outdated ? 'This result is out of date.' : ''}
      A fit takes about {formatSeconds(state.seconds)}.
    </span>
    <button class="button primary" onclick={() => engine().fit(model)}>Fit</button>
  </div>
{:else if state.is === 'done' && state.earlier}
  <div class="row">
    <span class="help" title="It predicts as it did when it was saved. This version may fit it differently.">
      Fitted by an earlier version
    </span>
    <button class="button" onclick={() => engine().fit(model)}>Fit again</button>
  </div>
{:else if state.is === 'failed'}
  <div class="row">
    {#if outdated}<span class="stale">This result is out of date.</span>{/if}
    {#if MISHAPS.includes(state.problem.code)}<button class="button" onclick={() => engine().fit(model)}>
        Fit again
      </button>{/if}
  </div>
{/if}

<style>
  .stale {
    color: var(--caution);
    font-weight: 500;
  }

  progress {
    width: 140px;
  }

  /* A quick fit is over before this shows, so a drag does not flicker. */
  .fitting {
    transition: opacity 0.1s 0.25s;

    @starting-style {
      opacity: 0;
    }
  }
</style>
