<script lang="ts">
  import { CHECK_CAPTION, criteriaGrid, describeCriteria } from '@shared/present/posterior';
  import FigureCard from '../charts/FigureCard.svelte';
  import Callout from '../components/Callout.svelte';
  import GridCard from '../components/GridCard.svelte';
  import { addModel } from '../state/models';
  import { session } from '../state/session.svelte';
  import type { TabProps } from './tabs';

  const { model, result }: TabProps = $props();
  const { check, criteria } = $derived(result);
  const comparable = $derived(
    (session.opened?.work.models ?? []).flatMap(({ id, name }) => {
      const state = session.stateOf(id);
      const theirs = id === model.id ? criteria : state?.is === 'done' && state.criteria;
      return theirs && theirs.outcomeKey === criteria?.outcomeKey ? [{ name, criteria: theirs }] : [];
    }),
  );
</script>

{#if criteria}
  <GridCard title="Information criteria" grid={criteriaGrid(comparable)} caption={describeCriteria(criteria)}>
    <div class="rivals row wrap">
      {#each criteria.rivals as { label, name, settings } (label)}
        <button
          class="button"
          onclick={() => addModel({ ...model, name, settings: { ...model.settings, ...settings } })}
        >
          {label}
        </button>
      {/each}
    </div>
  </GridCard>
{/if}
{#if check}
  <Callout tone={check.verdict.passed ? 'good' : 'caution'} message={check.verdict.message} />
  <div class="cards">
    {#each check.figures as figure, index (index)}<FigureCard {figure} />{/each}
  </div>
  <GridCard title="Posterior predictive check" grid={check.statistics} caption={CHECK_CAPTION} />
{/if}

<style>
  .rivals {
    margin-top: var(--space-1);
  }
</style>
