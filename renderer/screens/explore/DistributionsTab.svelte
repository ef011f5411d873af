<script lang="ts">
  import type { OverviewView } from '@shared/present/explore/overview';
  import FigureCard from '../../charts/FigureCard.svelte';
  import { lasting } from '../../state/lasting.svelte';
  import { query } from '../../state/query.svelte';

  /** A null feature stands for the sum of the number features. */
  const { overview, feature }: { overview: OverviewView; feature: string | null } = $props();
  const figures = query('distribution', () => ({ feature }));
  const isFaded = lasting(() => !figures.fresh);
</script>

<div class={['cards', { outdated: isFaded.current }]}>
  {#each figures.value?.figures ?? [] as figure, index (index)}<FigureCard {figure} height={250} />{/each}
</div>
{#if figures.value?.rates}<div class={{ outdated: isFaded.current }}>
    <FigureCard figure={figures.value.rates} height={120} />
  </div>{/if}
<FigureCard figure={overview.balance} height={90} />
