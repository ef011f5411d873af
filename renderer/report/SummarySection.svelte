<script lang="ts">
  import type { ComparisonView } from '@shared/present/comparison';
  import { describeCutoff } from '@shared/present/cutoff';
  import { oddsFigure } from '@shared/present/odds/figure';
  import { abridged } from '@shared/present/odds/ratios';
  import type { ReportSnapshot } from '@shared/present/report/snapshot';
  import { describeAnswer, describeCaveats, describeQuestion } from '@shared/present/report/summary';
  import DriverList from '../result/DriverList.svelte';
  import PrintedFigures from './PrintedFigures.svelte';

  const MOST_DRIVERS = 5;
  const MOST_RATIOS = 8;
  /** Of the drivers, the caveats and the notes together. With more, the chart gives way, so that the page stays one. */
  const MOST_LETTERS = 1700;

  const {
    snapshot,
    comparison,
    notes,
  }: { snapshot: ReportSnapshot; comparison: ComparisonView; notes: string } = $props();
  const { decisions, task } = $derived(snapshot);
  const { model, odds } = $derived(snapshot.models[0]);
  const isJournal = $derived(snapshot.options.preset === 'journal');
  const drivers = $derived.by(() => {
    const { drivers: sure = [], unsure = [] } = snapshot.drivers ?? {};
    return (sure.length > 0 ? sure : unsure).slice(0, MOST_DRIVERS);
  });
  const caveats = $derived(describeCaveats(snapshot, comparison));
  const hasRoom = $derived(
    [...drivers.flatMap((own) => [own.sentence, ...own.notes]), ...caveats, notes].join().length <
      MOST_LETTERS,
  );
</script>

<section class="summary flow">
  <h2>Summary</h2>
  <p>{describeQuestion(snapshot)}</p>
  <ul class="answer block">
    {#each describeAnswer(snapshot, comparison) as sentence (sentence)}<li>{sentence}</li>{/each}
  </ul>
  {#if drivers.length > 0}
    <div class="drivers">
      <h3>What drives the predictions</h3>
      <DriverList {drivers} brief />
    </div>
  {/if}
  {#if isJournal && odds?.effects.length}
    {#if hasRoom}<PrintedFigures
        figures={[oddsFigure(abridged(odds, MOST_RATIOS), model.units ?? [])]}
        height={140}
      />{/if}
  {:else if !isJournal && decisions && comparison.positive !== null}
    <div class={['block', { halves: hasRoom }]}>
      <div class="flow">
        <h3>What it is worth</h3>
        <p><strong>{decisions.headline}</strong></p>
        <p>{decisions.details}</p>
        {#if decisions.isChosen}<p class="help">{describeCutoff(task, comparison.positive)}.</p>{/if}
      </div>
      {#if hasRoom}<PrintedFigures
          figures={[{ ...decisions.figure, caption: '' }]}
          share={0.5}
          height={170}
        />{/if}
    </div>
  {:else if hasRoom && snapshot.drivers}
    <PrintedFigures figures={snapshot.drivers.figures.slice(0, 2)} height={190} sharedLegend />
  {/if}
  <div>
    <h3>What to beware of</h3>
    <ul class="caveats">
      {#each caveats as caveat, index (index)}<li>{caveat}</li>{/each}
    </ul>
  </div>
  {#if notes.trim()}
    <div>
      <h3>Notes</h3>
      <p class="notes">{notes}</p>
    </div>
  {/if}
</section>

<style>
  .summary {
    font-size: 11.5px;
  }

  .summary:not(:last-child) {
    break-after: page;
  }

  .summary.flow > :global(div) {
    margin-top: var(--space-4);
  }

  p,
  li {
    overflow-wrap: anywhere;
  }

  .answer {
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--accent-soft);
    font-size: 13px;
    font-weight: 500;
  }

  .drivers {
    font-size: 10.5px;
  }

  .drivers h3 {
    font-size: var(--text-md);
  }

  .halves {
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }

  .halves .flow > p {
    margin-top: var(--space-2);
  }

  .caveats {
    padding-left: 1.2em;
    list-style: disc;
  }

  li + li {
    margin-top: var(--space-1);
  }
</style>
