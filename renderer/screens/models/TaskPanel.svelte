<script lang="ts">
  import { formatCount, plural } from '@shared/core/format';

  import type { Task } from '@shared/core/work/task';
  import type { TableSummary } from '@shared/present/table-summary';
  import { rowsUsed } from '@shared/present/task-summary';
  import { withClassInOrder } from '@shared/task/class-order';
  import { tiedToTarget } from '@shared/task/formula-leaks';
  import Swatch from '../../charts/Swatch.svelte';
  import Field from '../../components/Field.svelte';
  import FittedName from '../../components/FittedName.svelte';
  import NoteList from '../../components/NoteList.svelte';
  import Select from '../../components/Select.svelte';
  import { nameOptions } from '../../components/name-options';
  import { session } from '../../state/session.svelte';
  import TargetSelect from '../data/TargetSelect.svelte';
  import ClassOrder from './ClassOrder.svelte';
  import FeatureList from './FeatureList.svelte';
  import RareTaskFields from './RareTaskFields.svelte';
  import ValidationFields from './ValidationFields.svelte';

  const { table, task }: { table: TableSummary; task: Task } = $props();
  const summary = $derived(session.status?.task);

  /** With a longer name, each class has a line to itself. */
  const LONGEST_CHIP = 14;
  const classes = $derived(summary?.classes.map(({ name }) => name) ?? []);
  const isLong = $derived(classes.some(({ length }) => length > LONGEST_CHIP));

  function tickClass(changed: string, ticked: boolean): void {
    const all = task.ordered ? withClassInOrder(task.classes, changed) : classes;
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
    <div class={['chips', { long: isLong }]}>
      {#each summary.classes as { name, count } (name)}
        <label class="chip row" title={name}>
          <input
            type="checkbox"
            checked={task.classes.includes(name)}
            onchange={(event) => tickClass(name, event.currentTarget.checked)}
          />
          <Swatch ink={{ class: name }} />{#if isLong}<FittedName {name} among={classes} />{:else}{name}{/if}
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
      <Select
        {id}
        options={nameOptions(task.classes)}
        value={task.positive ?? summary?.positive ?? ''}
        onchange={(positive) => session.editTask({ positive })}
      />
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
        {plural(rowsUsed(summary), 'row')} used.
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

  .long .chip {
    width: 100%;
  }

  .chip:not(:has(:checked)) {
    border-style: dashed;
    color: var(--text-soft);
  }
</style>
