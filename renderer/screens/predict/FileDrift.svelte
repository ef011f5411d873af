<script lang="ts">
  import type { DriftView } from '@shared/present/monitor/drift-view';
  import FigureCard from '../../charts/FigureCard.svelte';
  import Callout from '../../components/Callout.svelte';
  import GridCard from '../../components/GridCard.svelte';
  import Picker from '../../components/Picker.svelte';
  import { nameOptions } from '../../components/name-options';

  const { view }: { view: DriftView } = $props();
  let wanted = $state('');
  const figure = $derived(view.figures.find(({ title }) => title === wanted) ?? view.figures.at(0));
</script>

<Callout tone={view.matters ? 'caution' : 'note'} message={view.sentence} />
{#if figure}
  <div class="both">
    <GridCard {...view.table} />
    <FigureCard {figure} height={280}>
      <Picker
        label="Show"
        options={nameOptions(view.figures.map(({ title }) => title))}
        value={figure.title}
        onchange={(name) => (wanted = name)}
      />
    </FigureCard>
  </div>
{/if}

<style>
  .both {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr));
    align-items: start;
    gap: var(--space-3);
  }
</style>
