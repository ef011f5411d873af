<script lang="ts">
  import { formatCount, plural } from '@shared/core/format';
  import { LIMITS } from '@shared/core/limits';
  import { describedName, type ColumnSummary, type TableSummary } from '@shared/present/table-summary';
  import { hasTarget, MOST_CLASS_CODES } from '@shared/task/suggest';
  import { entry } from '../../components/entry.svelte';
  import { fitChoice } from '../../components/fit-choice';
  import { chooseTargetColumn } from '../../state/roles';

  const MOST_NAMED = 4;
  const LONGEST_LABEL = 110;

  const { table, target, id }: { table: TableSummary; target: string; id?: string } = $props();
  const choice = entry(() => target);
  const groups = $derived([
    { label: 'Columns of classes', columns: table.columns.filter(holdsClasses) },
    { label: 'Other columns', columns: table.columns.filter((column) => !holdsClasses(column)) },
  ]);

  function holdsClasses({ kind, labels }: ColumnSummary): boolean {
    const most = kind === 'number' ? MOST_CLASS_CODES : LIMITS.classes;
    return labels !== undefined && labels.distinct >= 2 && labels.distinct <= most;
  }

  function describeContents(column: ColumnSummary): string {
    const { kind, labels } = column;
    if (!labels || !holdsClasses(column))
      return labels && kind !== 'number' ? plural(labels.distinct, 'value') : `a ${kind}`;
    const named = labels.commonest.slice(0, MOST_NAMED).map(({ name }) => name);
    const rest = labels.distinct - named.length;
    return named.join(', ') + (rest > 0 ? ` and ${formatCount(rest)} more` : '');
  }

  function labelOf(column: ColumnSummary): string {
    const label = `${describedName(column)} (${describeContents(column)})`;
    const most = Math.max(LONGEST_LABEL, column.name.length);
    return label.length > most ? `${label.slice(0, most)}…` : label;
  }

  function choose(next: string): void {
    choice.shown = next;
    void choice.settle(chooseTargetColumn(next));
  }
</script>

<select
  {id}
  aria-label="Target"
  title="The column to predict."
  bind:value={() => choice.shown, choose}
  {@attach fitChoice(choice.shown)}
>
  {#if !hasTarget({ target })}<option value={target} disabled>Choose a column…</option>{/if}
  {#each groups.filter(({ columns }) => columns.length > 0) as { label, columns } (label)}
    <optgroup {label}>
      {#each columns as column (column.name)}<option value={column.name} data-name={column.name}>
          {labelOf(column)}
        </option>{/each}
    </optgroup>
  {/each}
</select>
