<script lang="ts">
  import { formatAlike, plural } from '@shared/core/format';
  import { formatDate } from '@shared/table/table';
  import type { ColumnSummary } from '@shared/present/table-summary';

  const MOST_BARS = 20;
  const { column }: { column: ColumnSummary } = $props();
  const { numbers } = $derived(column);
  const labels = $derived(numbers ? undefined : column.labels);
  const counts = $derived(
    numbers?.histogram ?? labels?.commonest.slice(0, MOST_BARS).map(({ count }) => count) ?? [],
  );
  const tallest = $derived(Math.max(1, ...counts));
  const ends = $derived(numbers ? [numbers.min, numbers.max] : []);
  const [low, high] = $derived(
    column.kind === 'date' ? ends.map((end) => formatDate(Math.floor(end))) : formatAlike(ends, 4),
  );
</script>

<div class={['bars', { labels }]} aria-hidden="true">
  {#each counts as count, index (index)}
    <span
      style:height="{count === 0 ? 0 : Math.max(4, (100 * count) / tallest)}%"
      title={labels ? `${labels.commonest[index].name}: ${plural(count, 'row')}` : plural(count, 'row')}
    ></span>
  {/each}
</div>
<div class="ends row soft">
  {#if numbers}
    <span>{low}</span><span class="unseen">to</span><span>{high}</span>
  {:else}
    {labels ? plural(labels.distinct, column.kind === 'text' ? 'different text' : 'level') : 'empty'}
  {/if}
</div>

<style>
  .bars {
    display: flex;
    align-items: end;
    gap: 1px;
    height: 30px;
    border-bottom: 1px solid var(--line-strong);
  }

  .bars.labels {
    gap: 2px;
  }

  .bars span {
    flex: 1;
    border-radius: 1.5px 1.5px 0 0;
    background: color-mix(in srgb, var(--accent) 62%, var(--surface));
  }

  .ends {
    justify-content: space-between;
    gap: 0;
    font-size: var(--text-xs);
    white-space: nowrap;
  }
</style>
