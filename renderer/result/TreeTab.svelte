<script lang="ts">
  import GridCard from '../components/GridCard.svelte';
  import Scroller from '../components/Scroller.svelte';
  import TreeDrawing from './TreeDrawing.svelte';
  import type { TabProps } from './tabs';

  const { result }: TabProps = $props();
</script>

{#if result.tree}
  <figure class="card stack tight">
    <Scroller label="Drawing of the tree"><TreeDrawing {...result.tree.drawing} /></Scroller>
    <figcaption class="help">{result.tree.drawing.caption}</figcaption>
  </figure>
  <GridCard title="Rules" {...result.tree.rules} />
{/if}
