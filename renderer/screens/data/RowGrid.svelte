<script lang="ts">
  import type { RowWindow } from '@shared/present/rows';
  import RowBrowser from '../../components/RowBrowser.svelte';
  import { query } from '../../state/query.svelte';
  import { correctKind, isPrepared } from '../../state/recipe';
  import type { Opened } from '../../state/session.svelte';
  import ColumnHead from './ColumnHead.svelte';

  const HEAD_HEIGHT = 120;
  const DESCRIPTION_HEIGHT = 20;

  const { table, work }: Opened = $props();
  const names = $derived(table.columns.map(({ name }) => name));
  const hasDescriptionLine = $derived(table.columns.some(({ description }) => description));
</script>

<RowBrowser
  label="Rows"
  rowCount={table.rows}
  columnNames={names}
  headHeight={HEAD_HEIGHT + (hasDescriptionLine ? DESCRIPTION_HEIGHT : 0)}
  source={(view: () => RowWindow) => query('rows', view)}
>
  {#snippet head(column, order, onsort)}
    <ColumnHead
      {column}
      {names}
      {order}
      {onsort}
      {hasDescriptionLine}
      isTarget={column.name === work.task.target}
      onkind={isPrepared(column.name, work.steps) ? undefined : (kind) => correctKind(column.name, kind)}
    />
  {/snippet}
</RowBrowser>
