<script lang="ts">
  import FileDown from '@lucide/svelte/icons/file-down';
  import { APPENDIX_SECTIONS, MAIN_SECTIONS, type ReportOptions } from '@shared/core/work/work';
  import Empty from '../components/Empty.svelte';
  import Field from '../components/Field.svelte';
  import FittedName from '../components/FittedName.svelte';
  import Segmented from '../components/Segmented.svelte';
  import Select from '../components/Select.svelte';
  import { toggled } from '../components/toggled';
  import ReportDocument from '../report/ReportDocument.svelte';
  import { exporting, exportPdf } from '../state/exporting.svelte';
  import { lasting } from '../state/lasting.svelte';
  import { show } from '../state/place.svelte';
  import { query } from '../state/query.svelte';
  import { session, type Opened } from '../state/session.svelte';

  const SECTION_NAMES = {
    comparison: 'The comparison',
    models: 'The chosen model',
    data: 'The data',
    methods: 'Methods',
    others: 'The other models',
    diagnostics: 'Diagnostics',
  };
  const SECTION_GROUPS = { 'After the summary': MAIN_SECTIONS, Appendix: APPENDIX_SECTIONS };
  const PRESETS = { 'A manager': undefined, 'A journal': 'journal' } as const;
  /** In CSS pixels. */
  const PAPER_WIDTHS = { A4: (210 / 25.4) * 96, Letter: 8.5 * 96 };

  type Preset = keyof typeof PRESETS;

  const { work }: Opened = $props();
  const { report } = $derived(work);
  const names = $derived(work.models.map(({ name }) => name));
  let room = $state.raw<DOMRectReadOnly>();
  const version = window.sepal.call('version');

  const snapshot = query('report', () => ({}));
  // The words are laid over the answer, so that typing redraws no chart.
  const options = $derived(
    snapshot.value && {
      ...report,
      sections: snapshot.value.options.sections,
      preset: snapshot.value.options.preset,
    },
  );

  const followed = $derived(snapshot.value?.models.at(0)?.model);
  const ranked = $derived(
    snapshot.value?.comparison?.ranked.map(({ id, name }) => ({ value: id, label: name })) ?? [],
  );

  function change(next: Partial<ReportOptions>, gesture: string | null = null): void {
    session.edit({ report: { ...report, ...next } }, gesture);
  }

  const isFaded = lasting(() => !snapshot.fresh);
</script>

<div class="panelled">
  <aside class="stack" aria-label="Report options">
    <button class="button primary" disabled={exporting.stage === 'printing'} onclick={exportPdf}>
      <FileDown size={15} />{exporting.stage === 'waiting' ? 'Export without waiting' : 'Export this report…'}
    </button>
    {#if exporting.stage === 'waiting'}<p class="help">
        The report is waiting for the fits that are still running.
      </p>{/if}
    <div class="row wrap">
      <span class="label">For</span>
      <Segmented
        label="Whom the report is for"
        options={Object.keys(PRESETS) as Preset[]}
        value={report.preset ? 'A journal' : 'A manager'}
        onchange={(name) => change({ preset: PRESETS[name] })}
      />
    </div>
    {#if ranked.length > 1 && followed}
      <Field label="About the model">
        {#snippet children(id)}
          <Select
            {id}
            options={ranked}
            value={followed.id}
            onchange={(predictor) => session.edit({ predictor })}
          />
        {/snippet}
      </Field>
    {/if}
    {#each [['title', 'Title'], ['author', 'Author']] as const as [key, label] (key)}
      <Field {label}>
        {#snippet children(id)}
          <input
            {id}
            type="text"
            maxlength="200"
            bind:value={() => report[key], (text) => change({ [key]: text }, key)}
          />
        {/snippet}
      </Field>
    {/each}
    <Field label="Notes">
      {#snippet children(id)}
        <textarea {id} rows="3" bind:value={() => report.notes, (notes) => change({ notes }, 'notes')}
        ></textarea>
      {/snippet}
    </Field>
    <Field label="Paper">
      {#snippet children(id)}
        <select {id} bind:value={() => report.paper, (paper) => change({ paper })}>
          <option>A4</option>
          <option>Letter</option>
        </select>
      {/snippet}
    </Field>
    {#each Object.entries(SECTION_GROUPS) as [label, sections] (label)}
      <div class="stack tight" role="group" aria-label={label}>
        <span class="label">{label}</span>
        {#each sections as section (section)}
          <label class="row">
            <input
              type="checkbox"
              checked={report.sections.includes(section)}
              onchange={() => change({ sections: toggled(report.sections, section) })}
            />{SECTION_NAMES[section]}
          </label>
        {/each}
      </div>
    {/each}
    {#if work.models.length > 0}
      <div class="stack tight" role="group" aria-label="Models">
        <span class="label">Models</span>
        {#each work.models as { id, name } (id)}
          <label class="row">
            <input
              type="checkbox"
              checked={!report.without.includes(id)}
              onchange={() => change({ without: toggled(report.without, id) })}
            />
            <span class="row grow" title={name}><FittedName {name} among={names} /></span>
            {#if session.stateOf(id)?.is !== 'done'}<span class="help">unfitted</span>{/if}
          </label>
        {/each}
      </div>
    {/if}
  </aside>

  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must take the keyboard) -->
  <div role="region" aria-label="Preview" aria-busy={!snapshot.fresh} tabindex="0" bind:contentRect={room}>
    {#if snapshot.value?.comparison && options}
      {#await version then version}
        <div
          class={['sheet paper', { outdated: isFaded.current }]}
          style:width="{PAPER_WIDTHS[report.paper]}px"
          style:zoom={Math.min(1, (room?.width ?? Infinity) / PAPER_WIDTHS[report.paper])}
        >
          <ReportDocument snapshot={snapshot.value} {options} {version} />
        </div>
      {/await}
    {:else if snapshot.value}
      <Empty
        title="Nothing to report yet"
        text={snapshot.value.taskSummary.problem?.message ??
          'A model appears here once it is fitted and ticked.'}
      >
        <button class="button" onclick={() => show('models')}>Go to Models</button>
      </Empty>
    {:else}
      <Empty title="Drawing the report…" text="" />
    {/if}
  </div>
</div>

<style>
  .sheet {
    margin: var(--space-3) auto;
    padding: 18mm 17mm;
    background: var(--surface);
    box-shadow: var(--shadow);
  }
</style>
