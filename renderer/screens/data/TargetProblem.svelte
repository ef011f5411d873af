<script lang="ts">
  import { quote } from '@shared/core/format';
  import type { Task } from '@shared/core/work/task';
  import type { TableSummary } from '@shared/present/table-summary';
  import Callout from '../../components/Callout.svelte';
  import WarningList from '../../components/WarningList.svelte';
  import { targetsMeasurement } from '../../state/roles';
  import { session } from '../../state/session.svelte';
  import StepDialog from './StepDialog.svelte';

  const { table, task }: { table: TableSummary; task: Task } = $props();
  const problem = $derived(session.status?.task.problem);
  const isMeasurement = $derived(targetsMeasurement(table, task));
  const isRefused = $derived(isMeasurement && problem?.code === 'too-many-classes');
  let cutting = $state(false);
</script>

{#if isMeasurement}
  <Callout
    tone={isRefused ? 'danger' : 'caution'}
    message="{quote(task.target)} is a number with {isRefused
      ? 'too many values to be classes'
      : 'many values, and each counts as a class'}. Cut it at a value to predict whether a row is low or high, or choose another target."
  >
    <button class="button" onclick={() => (cutting = true)}>Cut it into classes…</button>
  </Callout>
  {#if cutting}<StepDialog kind="cut" {table} only={task.target} onclose={() => (cutting = false)} />{/if}
{/if}
{#if problem && !isRefused}<WarningList warnings={[problem]} failed />{/if}
