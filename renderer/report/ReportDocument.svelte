<script lang="ts">
  import type { ReportOptions } from '@shared/core/work/work';
  import type { ReportSnapshot } from '@shared/present/report/snapshot';
  import { tripodChecklist } from '@shared/present/report/tripod';
  import { provideClassOrder } from '../charts/theme';
  import Appendix from './Appendix.svelte';
  import ChosenSection from './ChosenSection.svelte';
  import ComparisonSection from './ComparisonSection.svelte';
  import DataSection from './DataSection.svelte';
  import MethodsSection from './MethodsSection.svelte';
  import PrintedGrid from './PrintedGrid.svelte';
  import SummarySection from './SummarySection.svelte';
  import TestSection from './TestSection.svelte';
  import './report.css';

  const ORDERS = {
    brief: ['comparison', 'models', 'data', 'methods'],
    journal: ['methods', 'data', 'comparison', 'models'],
  } as const;

  const props: { snapshot: ReportSnapshot; options: ReportOptions; version: string } = $props();
  const { snapshot, options, version } = $derived(props);
  const { comparison } = $derived(snapshot);
  const classes = $derived(snapshot.taskSummary.classes.map(({ name }) => name));
  provideClassOrder(() => classes);
  const sections = $derived(
    ORDERS[options.preset ?? 'brief'].filter((section) => options.sections.includes(section)),
  );
</script>

<article class="report">
  <header>
    <h1>{options.title || 'Classification report'}</h1>
    <p class="soft">{[options.author, snapshot.date].filter(Boolean).join(' · ')}</p>
  </header>
  {#if comparison}
    <SummarySection {snapshot} {comparison} notes={options.notes} />
    {#each sections as section (section)}
      {#if section === 'comparison'}<ComparisonSection {snapshot} {comparison} />
        {#if snapshot.test}<TestSection test={snapshot.test} full={options.preset === 'journal'} />{/if}
      {:else if section === 'models'}<ChosenSection {snapshot} {comparison} />
      {:else if section === 'data'}<DataSection {snapshot} />
      {:else}<MethodsSection {snapshot} {comparison} {version} />{/if}
    {/each}
    {#if options.preset === 'journal'}
      <section class="block flow">
        <h2>The TRIPOD+AI checklist</h2>
        <PrintedGrid
          title="Where each item is reported"
          grid={tripodChecklist(options, snapshot)}
          caption="The items are those of Collins and others, BMJ 2024;385:e078378. A table cannot tell the rest, which the authors must add."
        />
      </section>
    {/if}
    <Appendix {snapshot} />
  {/if}
</article>
