<script lang="ts">
  import { ownFeatures } from '@shared/core/work/term';
  import { byClassGrid } from '@shared/present/explore/by-class';
  import { describeClasses, featureGrid, printedWarnings } from '@shared/present/report/data';
  import { roomOf, type ReportSnapshot } from '@shared/present/report/snapshot';
  import PrintedGrid from './PrintedGrid.svelte';
  import PrintedWarnings from './PrintedWarnings.svelte';

  /** The characters that fit across a page, beside the features' names. */
  const PAGE_CHARACTERS = 85;
  /** A brief has the table by class only where it is no longer than this, and else lists the features. */
  const MOST_BRIEF_ROWS = 20;

  const { snapshot }: { snapshot: ReportSnapshot } = $props();
  const { options, table, task, taskSummary, byClass, abbreviations, models, drivers } = $derived(snapshot);
  const room = $derived(roomOf(options));
  const isJournal = $derived(options.preset === 'journal');
  const used = $derived(isJournal ? task.features : ownFeatures(task.features, models[0].model));
  const leading = $derived(drivers?.drivers.flatMap(({ features }) => features) ?? []);
  const tabled = $derived(byClass && byClassGrid(byClass, 'Automatic', task.target));
  const longestCell = $derived(
    Math.max(...(tabled?.grid.rows ?? []).flatMap((cells) => cells.slice(1).map(({ length }) => length))),
  );
  const across = $derived(Math.max(1, Math.min(6, Math.floor(PAGE_CHARACTERS / longestCell))));
  const isTabled = $derived(
    tabled !== null &&
      (isJournal || (tabled.grid.rows.length <= MOST_BRIEF_ROWS && tabled.grid.head.length <= across + 1)),
  );
</script>

<section class="flow">
  <h2>The data</h2>
  <p class="lead">{describeClasses(taskSummary, task.target)}</p>
  <PrintedWarnings warnings={printedWarnings([...taskSummary.warnings, ...table.warnings], room.notes)} />
  {#if isJournal || !isTabled}<PrintedGrid
      title="Features"
      {...featureGrid(table, { target: task.target, used, leading }, room.features)}
    />{/if}
  {#if tabled && isTabled}<PrintedGrid title="Features by class" {across} {...tabled} />{/if}
  {#if abbreviations.length > 0 && (isJournal || abbreviations.length <= room.notes)}
    <PrintedGrid
      title="Shortened names"
      grid={{ head: ['Here', 'In the file'], rows: abbreviations, nameColumns: 2 }}
    />
  {/if}
</section>
