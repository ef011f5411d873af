<script lang="ts">
  import type { LegendEntry } from './drawing';
  import Swatch from './Swatch.svelte';

  const MOST_ENTRIES = 20;
  const { series }: { series: LegendEntry[] } = $props();
  const listed = $derived(series.filter(({ unlisted }) => !unlisted));

  function shapeOf({ kind, dashed, ink }: LegendEntry): 'line' | 'dashed' | undefined {
    if (dashed) return 'dashed';
    return kind === 'line' && !(typeof ink === 'object' && 'class' in ink) ? 'line' : undefined;
  }
</script>

{#if listed.length > 1}
  <ul>
    {#each listed.slice(0, MOST_ENTRIES) as entry, index (index)}
      <li><Swatch ink={entry.ink} shape={shapeOf(entry)} />{entry.name}</li>
    {/each}
    {#if listed.length > MOST_ENTRIES}<li>and {listed.length - MOST_ENTRIES} more</li>{/if}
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
