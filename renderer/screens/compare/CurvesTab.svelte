<script lang="ts">
  import type { ComparisonView } from '@shared/present/comparison';
  import FigureCard from '../../charts/FigureCard.svelte';
  import Picker from '../../components/Picker.svelte';
  import { nameOptions } from '../../components/name-options';

  const { view }: { view: ComparisonView } = $props();
  let wanted = $state<string | null>(null);
  const shown = $derived(view.curves.find((curves) => curves.class === wanted) ?? view.curves[0]);
</script>

{#if view.curves.length > 1}
  <Picker
    label="Class"
    options={nameOptions(view.curves.map((curves) => curves.class))}
    value={shown.class}
    onchange={(name) => (wanted = name)}
  />
{/if}
<div class="cards">
  {#each shown.figures as figure (figure.title)}<FigureCard {figure} height={260} />{/each}
</div>
