<script lang="ts">
  import { formatCount, plural } from '@shared/core/format';
  import { shortNames } from '@shared/core/short-names';
  import type { Task } from '@shared/core/work/task';
  import type { TableSummary } from '@shared/present/table-summary';
  import { withClassInOrder } from '@shared/task/class-order';
  import { tiedToTarget } from '@shared/task/formula-leaks';
  import Swatch from '../../charts/Swatch.svelte';
  import Field from '../../components/Field.svelte';
  import NoteList from '../../components/NoteList.svelte';
  import { session } from '../../state/session.svelte';
  import TargetSelect from '../data/TargetSelect.svelte';
  import ClassOrder from './ClassOrder.svelte';
  import FeatureList from './FeatureList.svelte';
  import RareTaskFields from './RareTaskFields.svelte';
  import ValidationFields from './ValidationFields.svelte';

  const { table, task }: { table: TableSummary; task: Task } = $props();
  const summary = $derived(session.status?.task);

  const LONGEST_CHIP = 20;
  const chips = $derived(shortNames(summary?.classes.map(({ name }) => name) ?? [], LONGEST_CHIP));

  function tickClass(changed: string, ticked: boolean): void {
    const names = summary?.classes.map(({ name }) => name) ?? [];
    const all = task.ordered ? withClassInOrder(task.classes, changed) : names;
    session.editTask({
      classes: all.filter((name) => (name === changed ? ticked : task.classes.includes(name))),
    });
  }

  const candidates = $derived.by(() => {
    const tied = tiedToTarget(table.lineage, task.target);
    return table.columns
      .filter(({ name }) => name !== task.target && name !== task.group && name !== task.weights?.column)
      .map((column) => (tied.has(column.name) ? { ...column, leftOut: 'gives the target away' } : column));
  });
</script>

<Field label="Target">
  {#snippet children(id)}
    <TargetSelect {id} {table} target={task.target} />
  {/snippet}
</Field>

{#if summary?.classes.length}
  <fieldset>
    <legend class="label">Classes</legend>
    <div class="chips">
      {#each summary.classes as { name, count }, at (name)}
        <label class="chip row" title={name}>
          <input
            type="checkbox"
            aria-label={chips[at] === name ? undefined : name}
            checked={task.classes.includes(name)}
            onchange={(event) => tickClass(name, event.currentTarget.checked)}
          />
          <Swatch ink={{ class: name }} /><span class="clip">{chips[at]}</span>
          <span class="soft">({formatCount(count)})</span>
        </label>
      {/each}
    </div>
  </fieldset>
{/if}

{#if task.classes.length > 2}<ClassOrder {task} />{/if}

{#if task.classes.length === 2}
  <Field label="Positive class" help="The class that you are looking for.">
    {#snippet children(id)}
      <select
        {id}
        value={task.positive ?? summary?.positive}
        onchange={(event) => session.editTask({ positive: event.currentTarget.value })}
      >
        {#each task.classes as name (name)}<option value={name}>{name}</option>{/each}
      </select>
    {/snippet}
  </Field>
{/if}

<FeatureList {candidates} features={task.features} onchange={(features) => session.editTask({ features })} />
<ValidationFields {table} {task} />
<RareTaskFields {table} {task} />

{#if summary && !summary.problem}
  <div class="help stack tight">
    <p>
      <strong>
        {plural(
          summary.used.reduce((sum, { count }) => sum + count, 0),
          'row',
        )} used.
      </strong>
    </p>
    <NoteList warnings={summary.warnings} />
  </div>
{/if}

<style>
  .chips {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
    max-height: 180px;
    margin-top: var(--space-1);
    overflow-y: auto;
  }

  .chip {
    gap: 5px;
    padding: 2px var(--space-2) 2px 6px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    font-size: var(--text-sm);
    cursor: pointer;
  }

  .chip:not(:has(:checked)) {
    border-style: dashed;
    color: var(--text-soft);
  }
</style>
