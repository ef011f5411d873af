<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { formatCount } from '@shared/core/format';
  import { COLUMN_KINDS, type ColumnKind } from '@shared/core/work/reading';
  import type { ColumnSummary } from '@shared/present/table-summary';
  import FittedName from '../../components/FittedName.svelte';
  import Select from '../../components/Select.svelte';
  import ColumnProfile from './ColumnProfile.svelte';

  interface Props {
    column: ColumnSummary;
    /** Of all the columns. */
    names: string[];
    isTarget: boolean;
    /** If one column has a description, all keep a line for it. */
    hasDescriptionLine: boolean;
    order: 'ascending' | 'descending' | undefined;
    onsort: () => void;
    /** Absent where the kind cannot be changed. */
    onkind?: (kind: ColumnKind) => Promise<void>;
  }

  const { column, names, isTarget, hasDescriptionLine, order, onsort, onkind }: Props = $props();
</script>

<div class="stack tight">
  <button class="row" title="Sort by {column.name}" onclick={onsort}>
    <strong class="row grow"><FittedName name={column.name} among={names} /></strong>
    {#if order === 'ascending'}<ArrowUp size={13} />{:else if order}<ArrowDown size={13} />{/if}
    {#if isTarget}<span class="target">target</span>{/if}
  </button>
  {#if hasDescriptionLine}
    <span class="description clip soft" title={column.description}>{column.description}</span>
  {/if}
  <div class="facts row soft">
    <Select
      aria-label="Kind of {column.name}"
      disabled={!onkind}
      options={COLUMN_KINDS.map((kind) => ({ value: kind, label: kind }))}
      value={column.kind}
      onchange={(kind) => onkind?.(kind)}
    />
    <span class={{ gaps: column.missing > 0 }}>{formatCount(column.missing)} missing</span>
  </div>
  <ColumnProfile {column} />
</div>

<style>
  button {
    gap: var(--space-1);
  }

  .facts :global(select) {
    height: 20px;
    margin-left: -4px;
    padding: 0;
    border-color: transparent;
    field-sizing: content;
  }

  .facts :global(select:hover:enabled) {
    border-color: var(--line-strong);
  }

  .description {
    height: 16px;
    line-height: 16px;
    font-size: var(--text-xs);
    font-weight: 400;
    text-align: left;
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
