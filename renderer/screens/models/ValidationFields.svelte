<script lang="ts">
  import type { NumberSetting } from '@shared/core/work/settings';
  import type { Task, Validation } from '@shared/core/work/task';
  import type { TableSummary } from '@shared/present/table-summary';
  import Field from '../../components/Field.svelte';
  import NumberField from '../../components/NumberField.svelte';
  import Picker from '../../components/Picker.svelte';
  import { nameOptions } from '../../components/name-options';
  import { chooseGroup } from '../../state/roles';
  import { session } from '../../state/session.svelte';

  const PLANS: Record<Validation['plan'], { label: string; help: string; start: Validation }> = {
    cv: {
      label: 'Cross-validation',
      help: 'Each row is scored by a fit that did not see it.',
      start: { plan: 'cv', folds: 5 },
    },
    holdout: {
      label: 'Random holdout',
      help: 'A random share of each class is kept for testing.',
      start: { plan: 'holdout', share: 0.25 },
    },
    ordered: {
      label: 'Ordered split',
      help: 'The last or latest rows are kept for testing.',
      start: { plan: 'ordered', share: 0.25 },
    },
    none: {
      label: 'None',
      help: 'Scores come from the training rows, and flatter the model.',
      start: { plan: 'none' },
    },
  };
  const FOLDS: NumberSetting = {
    type: 'number',
    label: 'Folds',
    help: 'How many parts the rows are dealt into.',
    default: 5,
    min: 2,
    max: 50,
    whole: true,
  };
  const SHARE: NumberSetting = {
    type: 'number',
    label: 'Test rows (%)',
    help: 'The share that is kept for testing.',
    default: 25,
    min: 1,
    max: 99,
  };

  const { table, task }: { table: TableSummary; task: Task } = $props();
  const others = $derived(table.columns.filter(({ name }) => name !== task.target));
  const dates = $derived(
    ['date', 'number'].flatMap((wanted) => others.filter(({ kind }) => kind === wanted)),
  );
  const { validation } = $derived(task);
  const choose = (next: Validation): void => session.editTask({ validation: next });

  function choosePlan(plan: Validation['plan']): void {
    const { start } = PLANS[plan];
    const dated = others.filter(({ kind }) => kind === 'date');
    choose(start.plan === 'ordered' && dated.length === 1 ? { ...start, by: dated[0].name } : start);
  }
</script>

<div class="stack tight">
  <Field label="Validation" help={PLANS[validation.plan].help}>
    {#snippet children(id)}
      <select
        {id}
        value={validation.plan}
        onchange={(event) => choosePlan(event.currentTarget.value as Validation['plan'])}
      >
        {#each Object.entries(PLANS) as [plan, { label }] (plan)}<option value={plan}>{label}</option>{/each}
      </select>
    {/snippet}
  </Field>
  {#if validation.plan === 'cv'}
    <NumberField
      terse
      setting={FOLDS}
      value={validation.folds}
      onchange={(folds) => folds && choose({ plan: 'cv', folds })}
    />
  {:else if validation.plan !== 'none'}
    {const split = $derived(validation)}
    <NumberField
      terse
      setting={SHARE}
      value={Number((100 * split.share).toPrecision(10))}
      onchange={(percent) => percent && choose({ ...split, share: percent / 100 })}
    />
  {/if}
  {#if validation.plan === 'ordered'}
    {const ordered = $derived(validation)}
    <Picker
      label="In order of"
      options={[{ value: '', label: 'the file' }, ...nameOptions(dates.map(({ name }) => name))]}
      value={ordered.by ?? ''}
      onchange={(by) => choose({ ...ordered, by: by || undefined })}
    />
  {/if}
  {#if validation.plan !== 'none' || task.group !== null}
    <div
      title="Rows of one patient or customer stay together, so that no model is tested on someone whom it has seen."
    >
      <Picker
        label="Group by"
        options={[{ value: '', label: 'nothing' }, ...nameOptions(others.map(({ name }) => name))]}
        value={task.group ?? ''}
        onchange={(group) => chooseGroup(table, task, group || null)}
      />
    </div>
  {/if}
</div>
