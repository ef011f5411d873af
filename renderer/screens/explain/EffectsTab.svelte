<script lang="ts">
  import { ownFeatures } from '@shared/core/work/term';
  import type { Model, Work } from '@shared/core/work/work';
  import { effectsCaption } from '@shared/present/explain/effect-figures';
  import FigureCard from '../../charts/FigureCard.svelte';
  import Picker from '../../components/Picker.svelte';
  import { nameOptions } from '../../components/name-options';
  import { query } from '../../state/query.svelte';
  import { session } from '../../state/session.svelte';

  const { model, work }: { model: Model; work: Work } = $props();
  let wanted = $state('');

  const features = $derived(ownFeatures(work.task.features, model));
  const feature = $derived(features.find((name) => name === wanted));
  const drivers = query('drivers', () => ({ model: model.id }));
  const interaction = query('interaction', () => ({ model: model.id }));
  const picked = query('effect', () => (feature === undefined ? null : { model: model.id, feature }));
  const figures = $derived.by(() => {
    if (feature === undefined) return drivers.valid ? drivers.value?.figures : undefined;
    return picked.valid ? [picked.value?.figure ?? []].flat() : undefined;
  });
</script>

<section class="stack" aria-label="Effects" aria-busy={!figures || !interaction.fresh}>
  <Picker
    label="Show"
    options={[{ value: '', label: 'The drivers' }, ...nameOptions(features)]}
    value={feature ?? ''}
    onchange={(name) => (wanted = name)}
  />
  {#if !figures}
    <p class="soft">Following each feature…</p>
  {:else if figures.length === 0}
    <p>
      {feature === undefined
        ? 'No feature is a clear driver. Choose any one above.'
        : 'This feature hardly varies.'}
    </p>
  {:else}
    <div class={['cards', { several: feature === undefined }]}>
      {#each figures as figure (figure.title)}<FigureCard
          {figure}
          height={feature === undefined ? 165 : 300}
        />{/each}
    </div>
    <p class="help">{effectsCaption(session.status?.task.positive ?? null, work.task)}</p>
  {/if}
  {#if feature === undefined && interaction.valid && interaction.value}<FigureCard
      figure={interaction.value}
      height={220}
    />{/if}
</section>

<style>
  .several {
    grid-template-columns: repeat(auto-fill, minmax(min(340px, 100%), 1fr));
  }
</style>
