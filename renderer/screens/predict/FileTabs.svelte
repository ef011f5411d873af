<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Model } from '@shared/core/work/work';
  import type { NewRows } from '@shared/queries/schemas/engine';
  import Callout from '../../components/Callout.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { place, type FileTab } from '../../state/place.svelte';
  import { query } from '../../state/query.svelte';
  import DecisionsPanel from '../explain/DecisionsPanel.svelte';
  import FileDrift from './FileDrift.svelte';
  import FileScores from './FileScores.svelte';
  import FileSegments from './FileSegments.svelte';

  /** The list of a predicted file, with what else the file shows in tabs beside it. */
  const { model, file, children }: { model: Model; file: NewRows; children: Snippet } = $props();
  const args = $derived({ model: model.id, rows: file });
  const tested = query('fileScores', () => args);
  const drifted = query('drift', () => args);
  const scores = $derived(tested.value?.ok ? tested.value.value : null);
  const problem = $derived(
    tested.value?.ok === false && tested.value.problem.code !== 'no-outcome' ? tested.value.problem : null,
  );
  const classes = $derived(scores?.view.evaluation.metrics.classes ?? []);
  const isShown = $derived({
    List: true,
    Scores: scores !== null || problem !== null,
    Segments: scores !== null,
    Decisions: classes.length === 2 && classes.every(({ rows }) => rows > 0),
    Drift: true,
  });
  const tabs = $derived((Object.keys(isShown) as FileTab[]).filter((name) => isShown[name]));
  const tab = $derived(tabs.includes(place.fileTab) ? place.fileTab : 'List');
  const decisions = query('fileDecisions', () => (tab === 'Decisions' ? args : null));
  const finding = $derived.by((): { tab: FileTab; message: string } | null => {
    if (tested.valid && scores?.view.tone === 'caution')
      return { tab: 'Scores', message: scores.view.sentence };
    const view = drifted.valid ? drifted.value?.view : null;
    return view?.matters ? { tab: 'Drift', message: view.sentence } : null;
  });
</script>

<Segmented
  tabs
  label="About the file"
  options={tabs}
  value={tab}
  onchange={(next) => (place.fileTab = next)}
/>
<!-- The list keeps its search and its place while another tab is shown. -->
<div class="listed" hidden={tab !== 'List'}>
  {#if finding && tab === 'List'}
    <Callout tone="caution" message={finding.message}>
      <button class="button" onclick={() => (place.fileTab = finding.tab)}>
        See the {finding.tab.toLowerCase()}
      </button>
    </Callout>
  {/if}
  {@render children()}
</div>
{#if tab === 'Drift'}
  {#if drifted.valid && drifted.value}<FileDrift view={drifted.value.view} />{:else}<p class="soft">
      Comparing each feature with the training rows…
    </p>{/if}
{:else if tab !== 'List'}
  {#if !tested.valid}
    <p class="soft">Scoring the rows…</p>
  {:else if problem}
    <Callout tone="caution" message={problem.message} />
  {:else if scores && tab === 'Scores'}
    <FileScores {model} {file} {scores} />
  {:else if scores}
    {#if scores.view.hasSeen}<Callout tone="caution" message={scores.view.sentence} />{/if}
    {#if tab === 'Segments'}
      <FileSegments model={model.id} {file} columns={scores.columns} />
    {:else if decisions.valid && decisions.value}<DecisionsPanel view={decisions.value} />{/if}
  {/if}
{/if}

<style>
  .listed:not([hidden]) {
    display: contents;
  }
</style>
