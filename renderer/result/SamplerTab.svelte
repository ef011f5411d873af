<script lang="ts">
  import { describeParameters, parameterGrid } from '@shared/present/posterior';
  import FigureCard from '../charts/FigureCard.svelte';
  import Callout from '../components/Callout.svelte';
  import GridTable from '../components/GridTable.svelte';
  import Picker from '../components/Picker.svelte';
  import Scroller from '../components/Scroller.svelte';
  import { nameOptions } from '../components/name-options';
  import { applyRemedy } from '../state/models';
  import { query } from '../state/query.svelte';
  import type { TabProps } from './tabs';

  const { model, result }: TabProps = $props();
  const { posterior } = $derived(result);
  let wanted = $state<string | null>(null);
  const charts = query('sampler', () => ({ model: model.id, parameter: wanted }));
</script>

{#if posterior}
  {#if posterior.verdict.passed}
    <Callout tone="good" message={posterior.verdict.message}>
      {#if posterior.longer}
        {const longer = $derived(posterior.longer)}
        <button class="button" onclick={() => applyRemedy(longer, model)}>{longer.label}</button>
      {/if}
    </Callout>
  {/if}

  <div class="table card stack tight">
    <h3>Parameters</h3>
    <Scroller label="Parameters">
      <GridTable
        grid={parameterGrid(posterior.parameters)}
        label="Parameters"
        picked={posterior.parameters.findIndex(({ name }) => name === charts.value?.parameter)}
        onpick={(row) => (wanted = posterior.parameters[row].name)}
      />
    </Scroller>
    <p class="help">
      {describeParameters(posterior, posterior.parameters.length)}
      R-hat near 1 says that the chains agree; ESS is how many independent draws they are worth.
    </p>
  </div>

  {#if charts.value}
    {const { parameter, figures } = $derived(charts.value)}
    <Picker
      label="Charts of"
      options={nameOptions(posterior.parameters.map(({ name }) => name))}
      value={parameter}
      onchange={(name) => (wanted = name)}
    />
    {#each [figures.slice(0, 2), figures.slice(2)] as row, index (index)}
      <div class="cards">
        {#each row as figure (figure.title)}<FigureCard {figure} height={180} />{/each}
      </div>
    {/each}
    {#if figures.length === 0}<p class="soft">
        There is nothing to chart: the draws are all equal, or not finite.
      </p>{/if}
  {/if}
{/if}

<style>
  .table {
    max-height: 340px;
  }
</style>
