<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { formatCount, plural } from '@shared/format';
  import type { NewRows } from '@shared/protocol';
  import type { Task } from '@shared/task/task';
  import { PREDICTIONS_PAGE } from '@shared/views/predictions';
  import { type Model, stemOf } from '@shared/work';
  import Swatch from '../../charts/Swatch.svelte';
  import Callout from '../../components/Callout.svelte';
  import GridTable from '../../components/GridTable.svelte';
  import MenuButton from '../../components/MenuButton.svelte';
  import Pager from '../../components/Pager.svelte';
  import Scroller from '../../components/Scroller.svelte';
  import WarningList from '../../components/WarningList.svelte';
  import { busy } from '../../state/busy.svelte';
  import { engine } from '../../state/engine';
  import { exportItems } from '../../state/exporting.svelte';
  import { ANSWERS } from '../../state/opening';
  import { place } from '../../state/place.svelte';
  import { resultQuery } from '../../state/result-query.svelte';

  const { model, task, rows }: { model: Model; task: Task; rows: NewRows } = $props();
  let start = $state(0);
  const answer = resultQuery(
    () => model.id,
    () => [task, start],
    (id) => busy.during(`Predicting ${rows.source.name}`, () => engine().predictFile(id, rows, start)),
  );
</script>

{#if answer.value?.ok}
  {const { grid, total, counts, warnings } = $derived(answer.value.value)}
  <section class="stack" aria-label="Predictions" aria-busy={!answer.fresh}>
    <WarningList {warnings} />
    <div class="card stack">
      <div class="row wrap">
        <h2>{plural(total, 'row')} of {rows.source.name}</h2>
        <ul class="counts grow row wrap">
          {#each counts as { name, count, undecided } (undecided || name)}
            <li class="row">
              <Swatch ink={undecided ? 'muted' : { class: name }} />{name}
              <span class="soft">({formatCount(count)})</span>
            </li>
          {/each}
        </ul>
        <MenuButton
          items={exportItems(
            { what: 'predictions', model: model.id, rows },
            'The predictions',
            `${stemOf(rows.source.name)} predicted`,
          )}
        >
          <Download size={15} />Export
        </MenuButton>
      </div>
      <Scroller label="Predicted rows"><GridTable {grid} label="Predicted rows" /></Scroller>
      <Pager bind:start size={PREDICTIONS_PAGE} {total} />
    </div>
  </section>
{:else if answer.value}
  {const { code, message } = $derived(answer.value.problem)}
  <Callout tone="danger" {message}>
    {#each ANSWERS[code] ?? [] as [label, reading] (label)}
      <button
        class="button"
        onclick={() => (place.newRows = { ...rows, reading: { ...rows.reading, ...reading } })}
      >
        {label}
      </button>
    {/each}
  </Callout>
{/if}

<style>
  .counts {
    gap: 0 var(--space-4);
    margin-left: var(--space-3);
  }

  li {
    gap: var(--space-1);
  }
</style>
