<script lang="ts">
  import { activeTerms } from '@shared/core/work/term';
  import type { ComparisonView } from '@shared/present/comparison';
  import type { ReportSnapshot } from '@shared/present/report';
  import { describeSettings, describeTermMethods, methodFacts } from '@shared/present/report-methods';
  import Facts from './Facts.svelte';
  import PrintedGrid from './PrintedGrid.svelte';

  const {
    snapshot,
    comparison,
    version,
  }: { snapshot: ReportSnapshot; comparison: ComparisonView; version: string } = $props();
  /** Every model that fills gaps learns the same fills. */
  const fills = $derived(snapshot.models.find(({ result }) => result.fills)?.result.fills);
</script>

<section class="flow">
  <h2>Methods</h2>
  <Facts facts={methodFacts(snapshot, comparison, version)} />
  {#each snapshot.models as reported (reported.model.id)}
    <p class="block">
      <strong>{reported.model.name}.</strong>
      {reported.method}
      {#if reported.ownTerms}It is fitted {reported.ownTerms}.{/if}
      {describeTermMethods(activeTerms(snapshot.task.features, reported.model))}
      {#if reported.result.tuning}The tuned settings were chosen on rows held out from within each fit’s own
        training rows.{/if} <span class="soft">{describeSettings(reported)}</span>
    </p>
  {/each}
  {#if fills}<PrintedGrid title="How gaps are filled" {...fills} />{/if}
</section>
