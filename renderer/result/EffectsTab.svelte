<script lang="ts">
  import FigureCard from '../charts/FigureCard.svelte';
  import type { TabProps } from './tabs';

  const { result }: TabProps = $props();
</script>

{#if result.effects}
  <p class="help">{result.effects.caption}</p>
  <div class="cards">
    {#each result.effects.figures as figure (figure.title)}<FigureCard {figure} height={150} />{/each}
  </div>
{/if}
