<script lang="ts">
  import { byClassGrid, type SummaryStyle } from '@shared/present/explore/by-class';
  import GridCard from '../../components/GridCard.svelte';
  import { query } from '../../state/query.svelte';
  import { session } from '../../state/session.svelte';

  const MOST_FEATURES = 200;

  const { style }: { style: SummaryStyle } = $props();
  const byClass = query('byClass', () => ({ most: MOST_FEATURES }));
</script>

{#if byClass.value}
  <div class={{ outdated: !byClass.valid }}>
    <GridCard title="Features by class" {...byClassGrid(byClass.value, style, session.work.task.target)} />
  </div>
{:else}
  <p class="soft" role="status">Summarising the features…</p>
{/if}
