<script lang="ts">
  import './report.css';
  import type { ReportSnapshot } from '@shared/present/report';
  import { commonNotes } from '@shared/present/report-text';
  import type { ReportOptions } from '@shared/core/work/work';
  import { provideClassOrder } from '../charts/theme';
  import ComparisonSection from './ComparisonSection.svelte';
  import DataSection from './DataSection.svelte';
  import MethodsSection from './MethodsSection.svelte';
  import ModelSection from './ModelSection.svelte';
  import PrintedWarnings from './PrintedWarnings.svelte';
  import SummarySection from './SummarySection.svelte';

  const props: { snapshot: ReportSnapshot; options: ReportOptions; version: string } = $props();
  const { snapshot, options, version } = $derived(props);
  const { comparison } = $derived(snapshot);
  const classes = $derived(snapshot.taskSummary.classes.map(({ name }) => name));
  provideClassOrder(() => classes);
  const common = $derived(commonNotes(snapshot.models.map(({ result }) => result.warnings)));
  const has = (section: ReportOptions['sections'][number]): boolean => options.sections.includes(section);
</script>

<article class="report">
  <header class="flow">
    <h1>{options.title || 'Classification report'}</h1>
    <p class="soft">{[options.author, snapshot.date].filter(Boolean).join(' · ')}</p>
  </header>
  {#if comparison}
    <SummarySection {snapshot} {comparison} notes={options.notes} />
    {#if has('data')}<DataSection {snapshot} />{/if}
    {#if has('comparison')}<ComparisonSection {snapshot} {comparison} />{/if}
    {#if has('models')}
      {#if common.length > 0}
        <section class="block flow">
          <h2>Every model</h2>
          <PrintedWarnings warnings={common} />
        </section>
      {/if}
      {#each snapshot.models as reported (reported.model.id)}<ModelSection
          {reported}
          said={common}
          diagnostics={has('diagnostics')}
        />{/each}
    {/if}
    {#if has('methods')}<MethodsSection {snapshot} {comparison} {version} />{/if}
  {/if}
</article>
