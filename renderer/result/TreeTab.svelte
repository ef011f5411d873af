<script lang="ts">
  import GridCard from '../components/GridCard.svelte';
  import TreeDrawing from './TreeDrawing.svelte';
  import type { TabProps } from './tabs';

  const { result }: TabProps = $props();
</script>

{#if result.tree}
  <figure class="card stack tight">
    <TreeDrawing {...result.tree.drawing} />
    <figcaption class="help">{result.tree.drawing.caption}</figcaption>
  </figure>
  <GridCard title="Rules" {...result.tree.rules} />
{/if}
