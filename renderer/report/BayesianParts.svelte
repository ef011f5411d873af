<script lang="ts">
  import { formatNumber } from '@shared/core/format';
  import {
    CHECK_CAPTION,
    criteriaGrid,
    describeCriteria,
    describeParameters,
    parameterGrid,
  } from '@shared/present/posterior';
  import type { ReportedModel } from '@shared/present/report/snapshot';
  import Callout from '../components/Callout.svelte';
  import PrintedFigures from './PrintedFigures.svelte';
  import PrintedGrid from './PrintedGrid.svelte';

  /** Of a list that has the worst first. */
  const MOST_PARAMETERS = 12;
  const { model, result, sampler, normals }: ReportedModel = $props();
  const { posterior, criteria, check } = $derived(result);
</script>

{#if posterior}
  {const listed = $derived(posterior.parameters.slice(0, posterior.worstFirst ? MOST_PARAMETERS : undefined))}
  <PrintedGrid
    title="Parameters"
    grid={parameterGrid(listed)}
    caption={describeParameters(posterior, listed.length)}
  />
{/if}
{#if sampler?.figures.length}
  <h3>The sampler at its worst: {sampler.parameter}</h3>
  <PrintedFigures figures={sampler.figures.slice(0, 2)} height={190} />
  <PrintedFigures figures={sampler.figures.slice(2)} across={3} height={190} />
{/if}
{#if normals}
  <PrintedFigures figures={normals.figures.slice(0, 2)} />
  <PrintedFigures figures={normals.figures.slice(2)} across={3} height={190} />
  {#each normals.grids as grid (grid.title)}<PrintedGrid {...grid} />{/each}
  {#if normals.below}
    <PrintedGrid
      title="The probability that a new value lies below {formatNumber(normals.below.value, 4)}"
      grid={normals.below.grid}
    />
  {/if}
{/if}
{#if check}
  <PrintedFigures figures={check.figures} across={3} height={190} />
  <PrintedGrid title="Posterior predictive check" grid={check.statistics} caption={CHECK_CAPTION} />
  <Callout tone={check.verdict.passed ? 'good' : 'caution'} message={check.verdict.message} />
{/if}
{#if criteria}
  <PrintedGrid
    title="Information criteria"
    grid={criteriaGrid([{ name: model.name, criteria }])}
    caption={describeCriteria(criteria)}
  />
{/if}
