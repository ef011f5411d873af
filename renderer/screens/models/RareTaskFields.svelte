<script lang="ts">
  import type { NumberSetting } from '@shared/core/work/settings';
  import type { Task } from '@shared/core/work/task';
  import type { TableSummary } from '@shared/present/table-summary';
  import BaselineFields from '../../components/BaselineFields.svelte';
  import Field from '../../components/Field.svelte';
  import NumberField from '../../components/NumberField.svelte';

  import { session } from '../../state/session.svelte';
  import WeightFields from './WeightFields.svelte';

  const SEED: NumberSetting = {
    type: 'number',
    label: 'Seed',
    help: 'The same seed gives the same folds and results.',
    default: 1,
    min: 0,
    max: 0xffffffff,
    whole: true,
  };
  const MISSING_HELP = {
    fill: 'A number is estimated from the other features, and marked as missing; a category gets a level of its own.',
    median: 'A number gets the training median; a category gets a level of its own.',
    drop: 'A row with a gap in any feature is left out.',
  };

  const { table, task }: { table: TableSummary; task: Task } = $props();
  let open = $state(false);
</script>

{#if task.weights}<WeightFields {table} {task} />{/if}

<details bind:open>
  <summary>Gaps, baselines, weights and seed</summary>
  {#if open}
    <div class="stack">
      <Field label="Missing values" help={MISSING_HELP[task.missing]}>
        {#snippet children(id)}
          <select
            {id}
            value={task.missing}
            onchange={(event) => session.editTask({ missing: event.currentTarget.value as Task['missing'] })}
          >
            <option value="fill">Fill from other features</option>
            <option value="median">Fill with the median</option>
            <option value="drop">Drop their rows</option>
          </select>
        {/snippet}
      </Field>
      <BaselineFields features={task.features} />
      {#if !task.weights}<WeightFields {table} {task} />{/if}
      <NumberField
        setting={SEED}
        value={task.seed}
        onchange={(seed) => session.editTask({ seed: seed ?? 1 })}
      />
    </div>
  {/if}
</details>

<style>
  .stack {
    margin-top: var(--space-3);
  }
</style>
