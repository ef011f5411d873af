<script lang="ts">
  import Empty from '../../components/Empty.svelte';
  import { place } from '../../state/place.svelte';
  import { targetsMeasurement } from '../../state/roles';
  import type { Opened } from '../../state/session.svelte';
  import TargetProblem from '../data/TargetProblem.svelte';
  import ModelPanel from './ModelPanel.svelte';
  import ModelStrip from './ModelStrip.svelte';
  import TaskPanel from './TaskPanel.svelte';

  const { table, work }: Opened = $props();
  const model = $derived(work.models.find(({ id }) => id === place.model) ?? work.models.at(0));
  let strip: { focusSelected: () => Promise<void> };
  const isMeasurement = $derived(targetsMeasurement(table, work.task));
</script>

<div class="panelled">
  <aside class="stack" aria-label="Task"><TaskPanel {table} task={work.task} /></aside>
  <div class="stack">
    <ModelStrip bind:this={strip} {work} selected={model?.id} />
    <TargetProblem {table} task={work.task} />
    {#if model}
      {#key model.id}<ModelPanel
          {model}
          task={work.task}
          {isMeasurement}
          onleave={() => strip.focusSelected()}
        />{/key}
    {:else}
      <Empty title="No models yet" text="Add a model, and it is fitted to the task on the left." />
    {/if}
  </div>
</div>
