<script lang="ts">
  import { MOST_CLASS_CODES } from '@shared/task/suggest';
  import Empty from '../../components/Empty.svelte';
  import WarningList from '../../components/WarningList.svelte';
  import { place } from '../../state/place.svelte';
  import { type Opened, session } from '../../state/session.svelte';
  import ModelPanel from './ModelPanel.svelte';
  import ModelStrip from './ModelStrip.svelte';
  import TargetCut from './TargetCut.svelte';
  import TaskPanel from './TaskPanel.svelte';

  const { table, work }: Opened = $props();
  const model = $derived(work.models.find(({ id }) => id === place.model) ?? work.models.at(0));
  const problem = $derived(session.status?.task.problem);
  const isRefused = $derived(problem?.code === 'too-many-classes');
  const isMeasurement = $derived(
    table.columns.some(({ name, kind }) => name === work.task.target && kind === 'number') &&
      (isRefused || work.task.classes.length > MOST_CLASS_CODES),
  );
</script>

<div class="panelled">
  <aside class="stack" aria-label="Task"><TaskPanel {table} task={work.task} /></aside>
  <div class="stack">
    <ModelStrip {work} selected={model?.id} />
    {#if isMeasurement}<TargetCut {table} target={work.task.target} refused={isRefused} />{/if}
    {#if problem && !(isMeasurement && isRefused)}<WarningList warnings={[problem]} failed />{/if}
    {#if model}
      {#key model.id}<ModelPanel {model} task={work.task} {isMeasurement} />{/key}
    {:else}
      <Empty title="No models yet" text="Add a model, and it is fitted to the task on the left." />
    {/if}
  </div>
</div>
