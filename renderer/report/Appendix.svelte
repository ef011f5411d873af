<script lang="ts">
  import type { Warning } from '@shared/core/problem';
  import { REPORT_ROOM, type ReportedModel, type ReportSnapshot } from '@shared/present/report/snapshot';
  import BayesianParts from './BayesianParts.svelte';
  import ModelParts from './ModelParts.svelte';
  import ModelScores from './ModelScores.svelte';
  import PrintedAnimation from './PrintedAnimation.svelte';
  import PrintedFigures from './PrintedFigures.svelte';

  const { snapshot }: { snapshot: ReportSnapshot } = $props();
  const { models, options } = $derived(snapshot);
  const [chosen, ...others] = $derived(models);
  const diagnoses = $derived(options.sections.includes('diagnostics'));

  /** A note is said once, by the first model that has it. */
  function newWarnings(reported: ReportedModel): Warning[] {
    const said = models
      .slice(0, models.indexOf(reported))
      .flatMap(({ result }) => result.warnings.map(({ message }) => message));
    return reported.result.warnings.filter(({ note, message }) => !note || !said.includes(message));
  }
</script>

{#snippet diagnostics(reported: ReportedModel)}
  {const { result } = $derived(reported)}
  <PrintedFigures figures={result.curves} across={3} sharedLegend />
  {#if result.tuning}<PrintedFigures figures={[result.tuning.figure]} />{/if}
  {#if result.learning}<PrintedFigures
      figures={[result.learning.curve, result.learning.weights].filter((figure) => figure !== null)}
    />{/if}
  {#if reported.keyFrames}<PrintedAnimation {...reported.keyFrames} />{/if}
  <BayesianParts {...reported} />
{/snippet}

{#if diagnoses && !chosen.info.guesses}
  <section class="flow">
    <h2>Appendix: diagnostics of {chosen.model.name}</h2>
    {@render diagnostics(chosen)}
  </section>
{/if}
{#each options.sections.includes('others') ? others : [] as reported (reported.model.id)}
  <section class="flow">
    <ModelScores
      {reported}
      title="Appendix: {reported.model.name}"
      warnings={newWarnings(reported)}
      mostClasses={REPORT_ROOM.journal.classes}
    />
    <ModelParts {reported} full />
    {#if diagnoses && !reported.info.guesses}{@render diagnostics(reported)}{/if}
  </section>
{/each}
