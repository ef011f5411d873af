<script lang="ts">
  import FigureCard from '../charts/FigureCard.svelte';
  import HelpLink from '../components/HelpLink.svelte';
  import type { TabProps } from './tabs';

  const { result }: TabProps = $props();
</script>

<div class="cards">
  {#each result.curves as figure (figure.title)}<FigureCard {figure} height={260} />{/each}
</div>
<p class="help row">Drawn from the {result.basis} rows.<HelpLink topic="the-curves" /></p>
