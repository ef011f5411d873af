<script lang="ts">
  import type { Component } from 'svelte';
  import type { Model, Work } from '@shared/core/work/work';
  import ChosenModel from '../../components/ChosenModel.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { place, type ExplainTab } from '../../state/place.svelte';
  import type { Opened } from '../../state/session.svelte';
  import DecisionsTab from './DecisionsTab.svelte';
  import DriversTab from './DriversTab.svelte';
  import EffectsTab from './EffectsTab.svelte';
  import SegmentsTab from './SegmentsTab.svelte';

  const TABS: Record<ExplainTab, Component<{ model: Model; work: Work }>> = {
    Drivers: DriversTab,
    Effects: EffectsTab,
    Segments: SegmentsTab,
    Decisions: DecisionsTab,
  };

  const { work }: Opened = $props();
  const Tab = $derived(TABS[place.explainTab]);
</script>

<ChosenModel {work} label="Explain">
  {#snippet children(model)}
    <Segmented
      tabs
      label="Explanations"
      options={Object.keys(TABS) as ExplainTab[]}
      value={place.explainTab}
      onchange={(next) => (place.explainTab = next)}
    />
    {#key model.id}<Tab {model} {work} />{/key}
  {/snippet}
</ChosenModel>
