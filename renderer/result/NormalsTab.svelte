<script lang="ts">
  import type { NumberSetting } from '@shared/core/work/settings';
  import type { NormalsChoice } from '@shared/present/figures/normals';
  import { MEMBERSHIPS_PAGE } from '@shared/present/memberships';
  import FigureCard from '../charts/FigureCard.svelte';
  import GridCard from '../components/GridCard.svelte';
  import NumberField from '../components/NumberField.svelte';
  import Pager from '../components/Pager.svelte';
  import Picker from '../components/Picker.svelte';
  import { query } from '../state/query.svelte';
  import { resetBy } from '../state/reset-by';
  import type { TabProps } from './tabs';

  const BELOW: NumberSetting = {
    type: 'number',
    label: 'Below',
    help: 'Type any value of the feature.',
    default: 0,
    min: -1e15,
    max: 1e15,
  };

  const { model, result }: TabProps = $props();
  // Another result may have other features and fewer rows, so a choice lasts as long as its result.
  const shown = $derived(result);
  let wanted: Partial<NormalsChoice> = $derived(resetBy(shown, {}));
  let start: number = $derived(resetBy(shown, 0));

  const normals = query('normals', () => ({ model: model.id, wanted }));
  const memberships = query('memberships', () => ({ model: model.id, start }));
</script>

{#if normals.value}
  {const { view, choice } = $derived(normals.value)}
  {const options = $derived(view.features.map((label, value) => ({ label, value })))}
  {#if options.length > 1}
    <div class="row wrap">
      <Picker
        label="Feature"
        {options}
        value={choice.feature}
        onchange={(feature) =>
          (wanted = { feature, second: feature === choice.second ? choice.feature : choice.second })}
      />
      {#if view.usesSecond}
        <Picker
          label="against"
          options={options.filter(({ value }) => value !== choice.feature)}
          value={choice.second}
          onchange={(second) => (wanted = { ...choice, second })}
        />
      {/if}
    </div>
  {/if}
  <div class="cards">
    {#each view.figures.slice(0, 2) as figure (figure.title)}<FigureCard {figure} height={230} />{/each}
  </div>
  <div class="cards">
    {#each view.figures.slice(2) as figure (figure.title)}<FigureCard {figure} />{/each}
  </div>
  <div class="cards">
    {#each view.grids as grid (grid.title)}<GridCard {...grid} />{/each}
    {#if view.below}
      <GridCard title="The probability that a new value lies below a number" grid={view.below.grid}>
        <NumberField
          setting={BELOW}
          value={view.below.value}
          onchange={(below) => (wanted = { ...choice, below })}
        />
      </GridCard>
    {/if}
    {#if memberships.value}
      <GridCard title="Each row’s memberships" grid={memberships.value.grid}>
        <Pager bind:start size={MEMBERSHIPS_PAGE} total={memberships.value.total} />
      </GridCard>
    {/if}
  </div>
{/if}
