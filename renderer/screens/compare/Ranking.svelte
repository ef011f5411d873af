<script lang="ts">
  import { RANK_BY } from '@shared/compare/rank-by';
  import { formatSeconds } from '@shared/core/format';
  import { shortNames } from '@shared/core/short-names';
  import { describeOwnTerms } from '@shared/core/work/term';
  import type { Work } from '@shared/core/work/work';
  import type { ComparisonView } from '@shared/present/comparison';
  import { gaugeScale } from '@shared/present/figures/ranking';
  import {
    companionScores,
    describeHealth,
    describeStanding,
    formatScore,
    inOrderOfScore,
  } from '@shared/present/ranking';
  import type { Skipped } from '@shared/validation/budget';
  import { addAndFit } from '../../state/models';
  import { showModel } from '../../state/place.svelte';
  import { session } from '../../state/session.svelte';
  import ScoreGauge from './ScoreGauge.svelte';
  import WhyUnranked from './WhyUnranked.svelte';

  const { work, view, skipped }: { work: Work; view: ComparisonView | null; skipped: Skipped[] } = $props();
  const by = $derived(view?.by ?? work.rankBy);
  const ranked = $derived(view ? inOrderOfScore(view) : []);
  const others = $derived(work.models.filter(({ id }) => !ranked.some((model) => model.id === id)));
  const companions = $derived(companionScores(view ?? { by, positive: null, aim: null, caveats: [] }));

  const guesses = $derived(
    work.models.filter(({ kind }) => session.infoOf(kind).guesses).map(({ id }) => id),
  );
  const across = $derived(gaugeScale(ranked, guesses));

  const LONGEST_NAME = 32;
  const shown = $derived.by(() => {
    const names = shortNames(
      work.models.map(({ name }) => name),
      LONGEST_NAME,
    );
    return new Map(work.models.map(({ id }, at) => [id, names[at]]));
  });
</script>

{#snippet heading(id: string)}
  {const model = $derived(work.models.find((one) => one.id === id))}
  {const own = $derived(describeOwnTerms(work.task.features, model ?? {}))}
  <th scope="row">
    <button class="name clip" title="Open {model?.name}" onclick={() => showModel(id)}>
      {shown.get(id)}
    </button>
    {#if own}<div class="own clip soft" title={own}>{own}</div>{/if}
  </th>
{/snippet}

<table aria-label="Ranking">
  <thead>
    <tr>
      <th scope="col">Model</th>
      <th scope="col">Standing</th>
      <th scope="col" class="number">{RANK_BY[by].label}</th>
      <th scope="col" colspan="2">
        95% interval; {RANK_BY[by].lowerIsBetter ? 'lower' : 'higher'} is better
      </th>
      {#each companions as { label } (label)}<th scope="col" class="companion number">{label}</th>{/each}
      <th scope="col" class="time number">Time</th>
      <th scope="col" class="health">Fit</th>
    </tr>
  </thead>
  <tbody>
    {#each ranked as model (model.id)}
      {const { id, standing, doubts } = $derived(model)}
      {const [scoreText, intervalText] = $derived(formatScore(by, model))}
      <tr class={standing}>
        {@render heading(id)}
        <td>
          {#if view && (standing ?? model.behind)}<span class="standing">
              {describeStanding(model, view)}
            </span>{:else}–{/if}
        </td>
        <td class="number"><strong>{scoreText}</strong></td>
        <td class="interval soft">{intervalText}</td>
        <td class="gauge" aria-hidden="true"><ScoreGauge {model} {across} /></td>
        {#each companions as { label, of } (label)}<td class="number">{of(model)}</td>{/each}
        <td class="time number soft">{formatSeconds(model.seconds)}</td>
        <td
          class={['health', doubts.length > 0 || model.againstGuess === 'worse' ? 'doubtful' : 'soft']}
          title={doubts.map(({ message }) => message).join('\n')}
        >
          {#if doubts.length > 0}
            <button onclick={() => showModel(id)}>{describeHealth(model, by)}</button>
          {:else}{describeHealth(model, by)}{/if}
        </td>
      </tr>
    {/each}
    {#each others as model (model.id)}
      {const isSkipped = $derived(session.stateOf(model.id)?.is === 'skipped')}
      <tr class={{ soft: isSkipped }}>
        {@render heading(model.id)}
        {#if isSkipped}<td><span class="standing">Skipped</span></td>{/if}
        <td colspan={(isSkipped ? 5 : 6) + companions.length}>
          <div class="reason row"><WhyUnranked {model} /></div>
        </td>
      </tr>
    {/each}
    {#each skipped as { model, label, reason, seconds } (model)}
      <tr class="soft">
        <th scope="row">{label}</th>
        <td><span class="standing">Skipped</span></td>
        <td colspan={5 + companions.length}>
          <div class="reason row">
            <span class="help grow">
              {reason}
              {#if seconds !== null}A fit takes about {formatSeconds(seconds)} on one core.{/if}
            </span>
            {#if seconds !== null}<button
                class="button"
                aria-label="Fit {label}"
                onclick={() => addAndFit(model)}
              >
                Fit
              </button>{/if}
          </div>
        </td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    --control: 20px;
    width: 100%;
  }

  th,
  td {
    height: 25px;
    padding: 1px var(--space-2);
    border-bottom: 1px solid var(--line);
    font-weight: 400;
    text-align: left;
    white-space: nowrap;
  }

  tbody tr:last-child > * {
    border: 0;
  }

  thead th {
    border-color: var(--line-strong);
    color: var(--text-soft);
    font-size: var(--text-sm);
    font-weight: 500;
  }

  .number {
    text-align: right;
  }

  .name {
    display: block;
    max-width: 220px;
    font-weight: 500;
  }

  .own {
    max-width: 220px;
    font-size: var(--text-xs);
  }

  .name:hover {
    color: var(--accent);
  }

  .standing {
    padding: 1px var(--space-2);
    border-radius: var(--radius-lg);
    background: var(--sunken);
    color: var(--text-soft);
    font-size: var(--text-xs);
    font-weight: 500;
  }

  .best .standing {
    background: var(--accent);
    color: var(--on-accent);
  }

  .tied .standing {
    background: var(--accent-soft);
    color: var(--accent);
  }

  .interval,
  .health,
  .reason :global(.button) {
    font-size: var(--text-sm);
  }

  .health,
  .reason {
    min-width: 150px;
    white-space: normal;
  }

  .doubtful {
    color: var(--caution);
  }

  .doubtful button {
    text-align: left;
    text-decoration: underline dotted;
  }

  .gauge {
    width: 10%;
    min-width: 80px;
  }

  @media (width < 1100px) {
    th,
    td {
      padding-inline: 5px;
    }
    thead th {
      white-space: normal;
      vertical-align: bottom;
    }

    thead .number:not(.companion) {
      white-space: nowrap;
    }

    .name,
    .own {
      max-width: 170px;
    }

    .health {
      min-width: 110px;
      padding-left: var(--space-3);
    }

    .gauge {
      width: 0;
      min-width: 0;
      padding: 0;
    }

    /* Models has it too. */
    .time {
      display: none;
    }
  }
</style>
