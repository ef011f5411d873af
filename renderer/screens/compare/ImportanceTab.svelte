<script lang="ts">
  import type { ComparisonView } from '@shared/present/comparison';
  import FigureCard from '../../charts/FigureCard.svelte';
  import Picker from '../../components/Picker.svelte';
  import { query } from '../../state/query.svelte';

  const { view }: { view: ComparisonView } = $props();
  let wanted = $state<string | null>(null);
  const model = $derived((view.ranked.find(({ id }) => id === wanted) ?? view.ranked[0]).id);
  const figure = query('importance', () => ({ model }));
</script>

<Picker
  label="Model"
  options={view.ranked.map(({ id, name }) => ({ value: id, label: name }))}
  value={model}
  onchange={(id) => (wanted = id)}
/>
{#if figure.value && figure.fresh}
  <FigureCard figure={figure.value} height={180} />
{:else}
  <p class="soft">Shuffling each feature in turn…</p>
{/if}
