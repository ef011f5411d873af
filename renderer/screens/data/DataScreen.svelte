<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import { plural } from '@shared/core/format';
  import { linesOfWarnings, unanswered } from '@shared/present/warnings';
  import { hasTarget } from '@shared/task/suggest';
  import TaskWarnings from '../../components/TaskWarnings.svelte';
  import WarningLine from '../../components/WarningLine.svelte';
  import { compareModels } from '../../state/models';
  import { show } from '../../state/place.svelte';
  import { targetsMeasurement } from '../../state/roles';
  import type { Opened } from '../../state/session.svelte';
  import AcceptedWarnings from './AcceptedWarnings.svelte';
  import FormerScores from './FormerScores.svelte';
  import ReadingSection from './ReadingSection.svelte';
  import RowGrid from './RowGrid.svelte';
  import StepList from './StepList.svelte';
  import TargetProblem from './TargetProblem.svelte';
  import TargetSelect from './TargetSelect.svelte';

  const { table, work }: Opened = $props();
  const isChosen = $derived(hasTarget(work.task));
</script>

<div class="panelled">
  <aside class="stack" aria-label="Reading and preparing">
    <section class="stack">
      <h2>Preparing</h2>
      <StepList {table} steps={work.steps} />
    </section>
    <ReadingSection {table} {work} />
    {#if work.accepted?.length}<AcceptedWarnings accepted={work.accepted} />{/if}
  </aside>

  <div class="stack">
    <div class={['question row wrap', { asking: !isChosen }]}>
      <strong>Predict</strong>
      <TargetSelect {table} target={work.task.target} />
      {#if isChosen}
        <span class="grow count">from {plural(work.task.features.length, 'feature')}</span>
        <div class="row wrap">
          <button class="button" onclick={() => show('models')}>See the models</button>
          <button class="button primary" onclick={compareModels}>
            Compare models<ArrowRight size={15} />
          </button>
        </div>
      {:else}
        <span class="grow">Which column holds the classes? Sepal fits nothing until you have chosen.</span>
      {/if}
    </div>
    {#if isChosen}<TargetProblem {table} task={work.task} />{/if}
    {#each linesOfWarnings(unanswered(table.warnings, work)) as alike, index (index)}
      <WarningLine {alike} />
    {/each}
    <TaskWarnings folded={targetsMeasurement(table, work.task)} />
    <FormerScores />
    <RowGrid {table} {work} />
  </div>
</div>

<style>
  .question :global(select) {
    max-width: 340px;
    field-sizing: content;
  }

  .count {
    flex-basis: auto;
  }

  .asking {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-soft);
  }

  .asking :global(select) {
    border-color: var(--accent);
  }
</style>
