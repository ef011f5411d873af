<script lang="ts">
  import FileDown from '@lucide/svelte/icons/file-down';
  import type { ReportOptions } from '@shared/work';
  import Empty from '../components/Empty.svelte';
  import Field from '../components/Field.svelte';
  import ReportDocument from '../report/ReportDocument.svelte';
  import { engine } from '../state/engine';
  import { exporting, exportPdf } from '../state/exporting.svelte';
  import { show } from '../state/place.svelte';
  import { query } from '../state/query.svelte';
  import { type Opened, session } from '../state/session.svelte';

  const { work }: Opened = $props();
  const { report } = $derived(work);
  const version = window.sepal.call('version');

  // The options are left out of the key and laid over the answer, so that typing redraws no chart.
  const contents = $derived([
    session.status?.taskKey,
    session.status?.task.checking,
    work.task,
    work.models,
    session.status?.models.map(({ state }) => state.is === 'done' && state.viewKey),
  ]);
  const snapshot = query(
    () => (session.status ? JSON.stringify(contents) : null),
    () => engine().reportSnapshot(),
  );

  function change(key: keyof ReportOptions, value: string): void {
    session.edit({ report: { ...report, [key]: value } }, `report ${key}`);
  }
</script>

<div class="panelled">
  <aside class="stack" aria-label="Report options">
    {#each [['title', 'Title'], ['author', 'Author']] as const as [key, label] (key)}
      <Field {label}>
        {#snippet children(id)}
          <input
            {id}
            type="text"
            maxlength="200"
            value={report[key]}
            oninput={(event) => change(key, event.currentTarget.value)}
          />
        {/snippet}
      </Field>
    {/each}
    <Field label="Notes" help="Printed under the title.">
      {#snippet children(id)}
        <textarea
          {id}
          rows="5"
          value={report.notes}
          oninput={(event) => change('notes', event.currentTarget.value)}></textarea>
      {/snippet}
    </Field>
    <Field label="Paper">
      {#snippet children(id)}
        <select {id} value={report.paper} onchange={(event) => change('paper', event.currentTarget.value)}>
          <option>A4</option>
          <option>Letter</option>
        </select>
      {/snippet}
    </Field>
    <button class="button primary" disabled={exporting.stage !== null} onclick={exportPdf}>
      <FileDown size={15} />Export this report…
    </button>
  </aside>

  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must take the keyboard) -->
  <div role="region" aria-label="Preview" tabindex="0">
    {#if snapshot.value?.models.length}
      {#await version then version}
        <div class="sheet paper">
          <ReportDocument snapshot={{ ...snapshot.value, options: report }} {version} />
        </div>
      {/await}
    {:else if snapshot.value}
      <Empty
        title="Nothing to report yet"
        text={snapshot.value.taskSummary.problem?.message ?? 'A model appears here once it is fitted.'}
      >
        <button class="button" onclick={() => show('models')}>Go to Models</button>
      </Empty>
    {/if}
  </div>
</div>

<style>
  .sheet {
    width: 210mm;
    margin: var(--space-3) auto;
    padding: 18mm 17mm;
    background: var(--surface);
    box-shadow: var(--shadow);
  }
</style>
