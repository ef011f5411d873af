<script lang="ts">
  import Replace from '@lucide/svelte/icons/replace';
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import { plural } from '@shared/core/format';
  import { hasTarget } from '@shared/task/suggest';
  import Callout from '../../components/Callout.svelte';
  import NoteList from '../../components/NoteList.svelte';
  import Select from '../../components/Select.svelte';
  import TaskWarnings from '../../components/TaskWarnings.svelte';
  import { nameOptions } from '../../components/name-options';
  import { applyRemedy, compareModels } from '../../state/models';
  import { ANSWERS, openSource } from '../../state/opening';
  import { show } from '../../state/place.svelte';
  import { correctReading } from '../../state/recipe';
  import { replacing } from '../../state/replacing.svelte';
  import { targetsMeasurement } from '../../state/roles';
  import type { Opened } from '../../state/session.svelte';
  import FormerScores from './FormerScores.svelte';
  import ReadingFields from './ReadingFields.svelte';
  import RowGrid from './RowGrid.svelte';
  import StepList from './StepList.svelte';
  import TargetProblem from './TargetProblem.svelte';
  import TargetSelect from './TargetSelect.svelte';

  const { table, work }: Opened = $props();
  const id = $props.id();
  const isChosen = $derived(hasTarget(work.task));
  const { sheet, sheets = [] } = $derived(table.reading);
</script>

<div class="panelled">
  <aside class="stack" aria-label="Reading and preparing">
    <section class="stack">
      <h2>How the file was read</h2>
      <ReadingFields options={work.reading} reading={table.reading} onchange={correctReading}>
        {#if sheet !== undefined}
          <label class="label" for={id}>Sheet</label>
          <Select
            {id}
            options={nameOptions(sheets)}
            value={sheet}
            onchange={(sheet) => openSource(work.source, { sheet })}
          />
        {/if}
      </ReadingFields>
      <NoteList warnings={table.warnings} />
      <button
        class="button"
        title="Put a newer file under the same steps, task and models"
        onclick={replacing.choose}
      >
        <Replace size={15} />Replace the table…
      </button>
    </section>
    <section class="stack">
      <h2>Preparing</h2>
      <StepList {table} steps={work.steps} />
    </section>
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
    {#each table.warnings.filter(({ note }) => !note) as { code, message, remedy }, index (index)}
      <Callout tone="caution" {message}>
        {#each ANSWERS[code] ?? [] as [label, answer] (label)}
          <button class="button" onclick={() => correctReading(answer)}>{label}</button>
        {/each}
        {#if remedy}<button class="button" onclick={() => applyRemedy(remedy)}>{remedy.label}</button>{/if}
      </Callout>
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
