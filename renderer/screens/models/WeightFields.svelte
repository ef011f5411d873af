<script lang="ts">
  import type { Task } from '@shared/core/work/task';
  import type { TableSummary } from '@shared/present/table-summary';
  import Field from '../../components/Field.svelte';
  import Select from '../../components/Select.svelte';
  import { nameOptions } from '../../components/name-options';
  import { chooseWeights } from '../../state/roles';
  import { session } from '../../state/session.svelte';

  const KINDS = [
    { value: 'counts' as const, label: 'Counts' },
    { value: 'survey' as const, label: 'Survey weights' },
  ];
  const HELP = {
    counts: 'Each row stands for so many cases.',
    survey: 'Each row is one case, sampled from so many.',
  };

  const { table, task }: { table: TableSummary; task: Task } = $props();
  const weights = $derived(task.weights);
  const candidates = $derived(
    table.columns.filter(
      ({ name, kind }) =>
        name === weights?.column || (kind === 'number' && name !== task.target && name !== task.group),
    ),
  );
</script>

<Field label="Row weights">
  {#snippet children(id)}
    <Select
      {id}
      options={[{ value: '', label: 'None' }, ...nameOptions(candidates.map(({ name }) => name))]}
      value={weights?.column ?? ''}
      onchange={(column) => chooseWeights(table, task, column || null)}
    />
  {/snippet}
</Field>
{#if weights}
  <Field label="Kind of weights" help={HELP[weights.as]}>
    {#snippet children(id)}
      <Select
        {id}
        options={KINDS}
        value={weights.as}
        onchange={(as) => session.editTask({ weights: { column: weights.column, as } })}
      />
    {/snippet}
  </Field>
{/if}
