<script lang="ts">
  import FigureCard from '../charts/FigureCard.svelte';
  import type { TabProps } from './tabs';

  const { result }: TabProps = $props();
</script>

<div class="cards">
  {#each result.curves as figure (figure.title)}<FigureCard {figure} height={260} />{/each}
</div>
<p class="help">Drawn from the {result.basis} rows.</p>
