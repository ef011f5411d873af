<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { formatCount } from '@shared/format';
  import type { ColumnSummary } from '@shared/views/table-summary';
  import ColumnProfile from './ColumnProfile.svelte';

  interface Props {
    column: ColumnSummary;
    isTarget: boolean;
    order: 'ascending' | 'descending' | undefined;
    onsort: () => void;
  }

  const { column, isTarget, order, onsort }: Props = $props();
</script>

<div class="stack tight">
  <button class="row" title="Sort by {column.name}" onclick={onsort}>
    <strong class="clip">{column.name}</strong>
    {#if order === 'ascending'}<ArrowUp size={13} />{:else if order}<ArrowDown size={13} />{/if}
    {#if isTarget}<span class="target">target</span>{/if}
  </button>
  <div class="facts row soft">
    <span>{column.kind}</span>
    <span class={{ gaps: column.missing > 0 }}>{formatCount(column.missing)} missing</span>
  </div>
  <ColumnProfile {column} />
</div>

<style>
  button {
    gap: var(--space-1);
  }

  .target {
    margin-left: auto;
    padding: 0 6px;
    border-radius: var(--space-2);
    background: var(--accent-soft);
    color: var(--accent);
    font-size: var(--text-xs);
    font-weight: 500;
  }

  .facts {
    justify-content: space-between;
    gap: 0;
    font-size: var(--text-xs);
    white-space: nowrap;
  }

  .gaps {
    color: var(--caution);
    font-weight: 500;
  }
</style>
