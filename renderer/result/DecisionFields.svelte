<script lang="ts">
  import { quote } from '@shared/core/format';
  import type { CutoffRule, Task } from '@shared/core/work/task';
  import NumberField from '../components/NumberField.svelte';
  import Select from '../components/Select.svelte';
  import { session } from '../state/session.svelte';
  import { chooseWay, cutoffSetting, THRESHOLD_SETTING, wayOf, waysFor } from './decision-settings';
  import RuleFields from './RuleFields.svelte';

  /** The one control for how probabilities become predictions. */
  interface Props {
    task: Task;
    /** Null with more than two classes. */
    positive: string | null;
    /** How many were scored. */
    rows: number;
    /** The rule that was chosen, while its numbers are still to be typed. */
    pending?: CutoffRule['by'] | null;
  }

  let { task, positive, rows, pending = $bindable(null) }: Props = $props();
  const by = $derived(pending ?? task.cutoffRule?.by);
  const id = $props.id();
</script>

<div class="fields stack tight">
  <div class="row">
    <label class="label clip" for={id}>Predict {positive === null ? 'a class' : quote(positive)}</label>
    <Select
      {id}
      aria-label="When to predict"
      options={waysFor(positive)}
      value={pending ?? wayOf(task)}
      onchange={(way) => (pending = chooseWay(way))}
    />
  </div>
  {#if positive !== null && by}
    {#key by}<RuleFields
        {by}
        applied={task.cutoffRule}
        {positive}
        {rows}
        onapply={() => (pending = null)}
      />{/key}
  {:else if positive !== null && (task.threshold === null || task.cutoff !== 0.5)}
    <NumberField
      terse
      setting={cutoffSetting(positive)}
      value={task.cutoff}
      onchange={(next, gesture) => session.editTask({ cutoff: next ?? 0.5 }, gesture)}
    />
  {/if}
  {#if task.threshold !== null && !pending}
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
