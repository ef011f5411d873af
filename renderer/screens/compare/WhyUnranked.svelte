<script lang="ts">
  import { formatSeconds } from '@shared/core/format';
  import type { Model } from '@shared/core/work/work';
  import { engine } from '../../state/engine';
  import { applyRemedy } from '../../state/models';
  import { session } from '../../state/session.svelte';
  import { timeLeft } from '../../state/time-left.svelte';

  const { model }: { model: Model } = $props();
  const { id, name, kind } = $derived(model);
  const state = $derived(session.stateOf(id));
</script>

{#if state?.is === 'waiting'}
  <span class="help grow">
    {state.cancelled ? 'Cancelled. ' : ''}A fit takes about {formatSeconds(state.seconds)}.
  </span>
  <button class="button" aria-label="Fit {name}" onclick={() => engine().fit(id)}>Fit</button>
{:else if state?.is === 'skipped'}
  <span class="help">{state.problem.message}</span>
{:else if state?.is === 'failed'}
  {const { message, remedy } = $derived(state.problem)}
  <span class="failed">{message}</span>
  {#if remedy}<button class="button" onclick={() => applyRemedy(remedy, model)}>{remedy.label}</button>{/if}
{:else}
  <progress aria-label="Fitting {name}" value={state?.is === 'fitting' ? state.share : 1}></progress>
  {#if state?.is === 'fitting'}
    <button class="link" aria-label="Cancel {name}" onclick={() => engine().cancel(id)}>Cancel</button>
    <span class="help">{session.infoOf(kind).blends ? 'waits for the others' : timeLeft.of(id)}</span>
  {/if}
{/if}

<style>
  .failed {
    color: var(--danger);
  }
</style>
