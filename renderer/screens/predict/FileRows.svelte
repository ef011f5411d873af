<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { formatCount, plural, quote } from '@shared/core/format';
  import type { ReadingOptions } from '@shared/core/work/reading';
  import { stemOf, type Model } from '@shared/core/work/work';
  import { PREDICTIONS_PAGE } from '@shared/present/predictions';
  import type { NewRows } from '@shared/queries/schemas/engine';
  import Swatch from '../../charts/Swatch.svelte';
  import Callout from '../../components/Callout.svelte';
  import GridTable from '../../components/GridTable.svelte';
  import MenuButton from '../../components/MenuButton.svelte';
  import Pager from '../../components/Pager.svelte';
  import Scroller from '../../components/Scroller.svelte';
  import WarningList from '../../components/WarningList.svelte';
  import { exportItems } from '../../state/exporting.svelte';
  import { lasting } from '../../state/lasting.svelte';
  import { ANSWERS } from '../../state/opening';
  import { place } from '../../state/place.svelte';
  import { query } from '../../state/query.svelte';
  import ReadingDialog from '../data/ReadingDialog.svelte';

  const { model, rows }: { model: Model; rows: NewRows } = $props();
  let start = $state(0);
  let choosing = $state(false);
  const answer = query(
    'filePredictions',
    () => ({ model: model.id, rows, start }),
    () => `Predicting ${rows.source.name}`,
  );
  const isFaded = lasting(() => !answer.fresh);

  function readAgain(change: ReadingOptions = {}): void {
    place.newRows = { ...rows, reading: { ...rows.reading, ...change } };
  }
</script>

{#if answer.value?.ok}
  {const { grid, total, counts, warnings } = $derived(answer.value.value)}
  <section
    class={['stack', { outdated: isFaded.current }]}
    aria-label="Predictions"
    aria-busy={!answer.fresh}
  >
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
        <!-- Until the next answer comes, an export would not hold the numbers that are shown. -->
        <div inert={!answer.valid}>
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
      </div>
      <Scroller label="Predicted rows"><GridTable {grid} label="Predicted rows" /></Scroller>
      <Pager bind:start size={PREDICTIONS_PAGE} {total} />
    </div>
  </section>
{:else if answer.value && !isFaded.current}
  {const { code, message } = $derived(answer.value.problem)}
  {#if code === 'cancelled'}
    <Callout tone="note" message="Predicting {quote(rows.source.name)} was cancelled.">
      <button class="button" onclick={() => readAgain()}>Try again</button>
    </Callout>
  {:else}
    <Callout tone="danger" {message}>
      {#each ANSWERS[code] ?? [] as [label, reading] (label)}
        <button class="button" onclick={() => readAgain(reading)}>{label}</button>
      {:else}
        <button class="button" onclick={() => (choosing = true)}>Choose how to read it…</button>
      {/each}
    </Callout>
    {#if choosing}
      <ReadingDialog file={{ ...rows, message }} onread={readAgain} onclose={() => (choosing = false)} />
    {/if}
  {/if}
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
