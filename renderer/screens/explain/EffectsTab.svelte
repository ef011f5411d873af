<script lang="ts">
  import { ownFeatures } from '@shared/core/work/term';
  import type { Model, Work } from '@shared/core/work/work';
  import { effectsCaption } from '@shared/present/explain/effect-figures';
  import FigureCard from '../../charts/FigureCard.svelte';
  import Picker from '../../components/Picker.svelte';
  import { nameOptions } from '../../components/name-options';
  import { query } from '../../state/query.svelte';
  import { session } from '../../state/session.svelte';
  import ClassPicker, { explainedClass } from './ClassPicker.svelte';

  const { model, work }: { model: Model; work: Work } = $props();
  let wanted = $state('');

  const features = $derived(ownFeatures(work.task.features, model));
  const feature = $derived(features.find((name) => name === wanted));
  const explained = $derived({ model: model.id, class: explainedClass(work.task.classes) });
  const drivers = query('drivers', () => explained);
  const interaction = query('interaction', () => explained);
  const picked = query('effect', () => (feature === undefined ? null : { ...explained, feature }));
  const figures = $derived.by(() => {
    if (feature === undefined) return drivers.valid ? drivers.value?.figures : undefined;
    return picked.valid ? [picked.value?.figure ?? []].flat() : undefined;
  });
</script>

<section class="stack" aria-label="Effects" aria-busy={!figures || !interaction.fresh}>
  <div class="row wrap">
    <Picker
      label="Show"
      options={[{ value: '', label: 'The strongest features' }, ...nameOptions(features)]}
      value={feature ?? ''}
      onchange={(name) => (wanted = name)}
    />
    <ClassPicker classes={work.task.classes} />
  </div>
  {#if !figures}
    <p class="soft">Following each feature…</p>
  {:else if figures.length === 0}
    <p>
      {feature === undefined
        ? 'No feature helps this model. Choose any one above.'
        : 'This feature hardly varies.'}
    </p>
  {:else}
    <p class="help">{effectsCaption(explained.class ?? session.status?.task.positive ?? null, work.task)}</p>
    <div class={['cards', { several: feature === undefined }]}>
      {#each figures as figure (figure.title)}<FigureCard
          {figure}
          height={feature === undefined ? 165 : 300}
        />{/each}
    </div>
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
