<script lang="ts">
  import { quote } from '@shared/core/format';
  import type { Task } from '@shared/core/work/task';
  import NumberField from '../components/NumberField.svelte';
  import Select from '../components/Select.svelte';
  import { session } from '../state/session.svelte';
  import { chooseWay, cutoffSetting, THRESHOLD_SETTING, wayOf, waysFor } from './decision-settings';
  import RuleFields from './RuleFields.svelte';

  /** The one control for how probabilities become predictions. `positive` is null with more than two classes. */
  const { task, positive }: { task: Task; positive: string | null } = $props();
  const id = $props.id();
</script>

<div class="fields stack tight">
  <div class="row">
    <label class="label clip" for={id}>Predict {positive === null ? 'a class' : quote(positive)}</label>
    <Select
      {id}
      aria-label="When to predict"
      options={waysFor(positive)}
      value={wayOf(task)}
      onchange={chooseWay}
    />
  </div>
  {#if positive !== null && task.cutoffRule}
    <RuleFields rule={task.cutoffRule} {positive} />
  {:else if positive !== null && (task.threshold === null || task.cutoff !== 0.5)}
    <NumberField
      terse
      setting={cutoffSetting(positive)}
      value={task.cutoff}
      onchange={(next, gesture) => session.editTask({ cutoff: next ?? 0.5 }, gesture)}
    />
  {/if}
  {#if task.threshold !== null}
    <NumberField
      terse
      setting={THRESHOLD_SETTING}
      value={task.threshold}
      onchange={(threshold, gesture) => session.editTask({ threshold }, gesture)}
    />
  {/if}
</div>

<style>
  .fields {
    --box-width: 62px;
    --control: 26px;
    max-width: 460px;
  }

  label {
    flex: none;
    max-width: 45%;
  }

  .fields :global(select) {
    flex: 1;
    min-width: 0;
  }
</style>
