<script lang="ts">
  import type { Model } from '@shared/core/work/work';
  import Callout from '../../components/Callout.svelte';
  import { engine } from '../../state/engine';
  import { place } from '../../state/place.svelte';
  import { query } from '../../state/query.svelte';
  import { session } from '../../state/session.svelte';
  import PairsView from './PairsView.svelte';

  const { features, model }: { features: string[]; model: Model | undefined } = $props();
  const plot = query('pairPlot', () => ({ features }));
  const animation = query('animation', () =>
    model && features.length > 1 ? { model: model.id, features, mode: place.surfaceMode } : null,
  );
  const outcome = $derived(animation.fresh && plot.fresh ? animation.value : null);
  const state = $derived(model && session.stateOf(model.id));
</script>

{#if model && state?.is === 'waiting'}
  <Callout tone="note" message="{model.name} has no current result to draw.">
    <button class="button" onclick={() => engine().fit(model.id)}>Fit</button>
  </Callout>
{:else if state?.is === 'failed'}
  <Callout tone="danger" message={state.problem.message} />
{:else if state?.is === 'skipped'}
  <Callout tone="note" message={state.problem.message} />
{:else if outcome && !outcome.ok}
  <Callout tone="danger" message={outcome.problem.message} />
{/if}
{#if plot.value}<PairsView
    plot={plot.value}
    animation={outcome?.ok ? outcome.value : null}
    model={model?.name ?? ''}
    awaited={!!model &&
      features.length > 1 &&
      !outcome &&
      !['waiting', 'failed', 'skipped'].includes(state?.is ?? '')}
  />{/if}
