<script lang="ts">
  import { type LegendEntry, legendKeys } from './legend-keys';
  import Swatch from './Swatch.svelte';

  const { series }: { series: LegendEntry[] } = $props();
  const keys = $derived(legendKeys(series));
</script>

{#if keys.length > 0}
  <ul>
    {#each keys as { name, ink, shape }, index (index)}
      <li>
        {#if ink}<Swatch {ink} {shape} />{/if}{name}
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--space-3);
    font-size: var(--legend-size, var(--text-xs));
  }

  li {
    display: flex;
    align-items: baseline;
    gap: var(--space-1);
    overflow-wrap: anywhere;
  }
</style>
