<script lang="ts">
  import type { ComparisonView } from '@shared/present/comparison';
  import { describeSettings, methodFacts } from '@shared/present/report/methods';
  import type { ReportSnapshot } from '@shared/present/report/snapshot';
  import { tripodFacts } from '@shared/present/report/tripod';
  import Facts from './Facts.svelte';
  import PrintedGrid from './PrintedGrid.svelte';

  const {
    snapshot,
    comparison,
    version,
  }: { snapshot: ReportSnapshot; comparison: ComparisonView; version: string } = $props();
  const isJournal = $derived(snapshot.options.preset === 'journal');
  const isFull = $derived(isJournal || snapshot.options.sections.includes('others'));
  /** Every model that fills gaps learns the same fills. */
  const fills = $derived(snapshot.models.find(({ result }) => result.fills)?.result.fills);
</script>

<section class={['flow', { block: !isFull }]}>
  <h2>Methods</h2>
  <Facts facts={{ ...methodFacts(snapshot, comparison, version), ...(isJournal && tripodFacts(snapshot)) }} />
  {#each snapshot.models.slice(0, isFull ? undefined : 1) as reported (reported.model.id)}
    <p class="block">
      <strong>{reported.model.name}.</strong>
      {reported.method}
      {#if reported.ownTerms}It is fitted {reported.ownTerms}.{/if}
      {reported.termMethods}
      {#if reported.result.tuning}The tuned settings were chosen on rows held out from within each fit’s own
        training rows.{/if} <span class="soft">{describeSettings(reported)}</span>
    </p>
  {/each}
  {#if fills && isFull}<PrintedGrid title="How gaps are filled" {...fills} />{/if}
</section>
