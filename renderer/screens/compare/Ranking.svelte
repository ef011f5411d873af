<script lang="ts">
  import ChevronsLeft from '@lucide/svelte/icons/chevrons-left';
  import ChevronsRight from '@lucide/svelte/icons/chevrons-right';
  import { RANK_BY } from '@shared/compare/rank-by';
  import { formatSeconds } from '@shared/core/format';
  import { shortNames } from '@shared/core/short-names';
  import { describeOwnTerms } from '@shared/core/work/term';
  import type { Work } from '@shared/core/work/work';
  import {
    companionScore,
    describeHealth,
    describeStanding,
    formatScore,
    type ComparisonView,
  } from '@shared/present/comparison';
  import { gaugeScale } from '@shared/present/figures/ranking';
  import type { Skipped } from '@shared/validation/budget';
  import { engine } from '../../state/engine';
  import { addAndFit, applyRemedy } from '../../state/models';
  import { showModel } from '../../state/place.svelte';
  import { session } from '../../state/session.svelte';
  import { timeLeft } from '../../state/time-left.svelte';

  const { work, view, skipped }: { work: Work; view: ComparisonView | null; skipped: Skipped[] } = $props();
  const by = $derived(view?.by ?? work.rankBy);
  const ranked = $derived(view?.ranked ?? []);
  const others = $derived(work.models.filter(({ id }) => !ranked.some((model) => model.id === id)));
  const companions = $derived(
    companionScore({ by, positive: view?.positive ?? null, aim: view?.aim ?? null }),
  );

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

<table aria-label="Ranking">
  <thead>
    <tr>
      <th scope="col">Model</th>
      <th scope="col">Standing</th>
      <th scope="col" class="number">{RANK_BY[by].label}</th>
      <th scope="col" colspan="2">
        95% interval; {RANK_BY[by].lowerIsBetter ? 'lower' : 'higher'} is better
      </th>
      {#each companions as { label } (label)}<th scope="col" class="number">{label}</th>{/each}
      <th scope="col" class="number">Time</th>
      <th scope="col">Fit</th>
    </tr>
  </thead>
  <tbody>
    {#each ranked as model (model.id)}
      {const { id, name, standing, score, interval, doubts } = $derived(model)}
      {const [scoreText, intervalText] = $derived(formatScore(by, model))}
      {const own = $derived(
        describeOwnTerms(work.task.features, work.models.find((one) => one.id === id) ?? {}),
      )}
      <tr class={standing}>
        <th scope="row">
          <button class="name clip" title="Open {name}" onclick={() => showModel(id)}>{shown.get(id)}</button>
          {#if own}<div class="own clip soft" title={own}>{own}</div>{/if}
        </th>
        <td>
          {#if standing}<span class="standing">
              {describeStanding(model, view?.recommends === true)}
            </span>{:else}–{/if}
        </td>
        <td class="number"><strong>{scoreText}</strong></td>
        <td class="interval soft">{intervalText}</td>
        <td class="gauge" aria-hidden="true">
          <div>
            {#if score !== null && across(score) > 100}<ChevronsRight class="beyond right" size={14} />
            {:else if score !== null && across(score) < 0}<ChevronsLeft class="beyond" size={14} />
            {:else}
              {#if interval}<span
                  class="range"
                  style:left="{across(interval[0])}%"
                  style:right="{100 - across(interval[1])}%"
                ></span>{/if}
              {#if score !== null}<span class="dot" style:left="{across(score)}%"></span>{/if}
            {/if}
          </div>
        </td>
        {#each companions as { label, of } (label)}<td class="number">{of(model)}</td>{/each}
        <td class="number soft">{formatSeconds(model.seconds)}</td>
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
      {const state = $derived(session.stateOf(model.id))}
      <tr>
        <th scope="row">
          <button class="name clip" title="Open {model.name}" onclick={() => showModel(model.id)}>
            {shown.get(model.id)}
          </button>
        </th>
        <td colspan={6 + companions.length}>
          <div class="row">
            {#if state?.is === 'waiting'}
              <span class="reason soft grow">
                {state.cancelled ? 'Cancelled. ' : ''}A fit takes about {formatSeconds(state.seconds)}.
              </span>
              <button class="button" aria-label="Fit {model.name}" onclick={() => engine().fit(model.id)}>
                Fit
              </button>
            {:else if state?.is === 'failed'}
              {const { message, remedy } = $derived(state.problem)}
              <span class="failed">{message}</span>
              {#if remedy}<button class="button" onclick={() => applyRemedy(remedy, model)}>
                  {remedy.label}
                </button>{/if}
            {:else}
              <progress aria-label="Fitting {model.name}" value={state?.is === 'fitting' ? state.share : 1}
              ></progress>
              {#if state?.is === 'fitting'}<button
                  class="link"
                  aria-label="Cancel {model.name}"
                  onclick={() => engine().cancel(model.id)}
                >
                  Cancel
                </button>
                <span class="help">
                  {session.infoOf(model.kind).blends ? 'waits for the others' : timeLeft.of(model.id)}
                </span>{/if}
            {/if}
          </div>
        </td>
      </tr>
    {/each}
    {#each skipped as { model, label, reason, seconds } (model)}
      <tr class="soft">
        <th scope="row">{label}</th>
        <td><span class="standing">Skipped</span></td>
        <td colspan={5 + companions.length}>
          <div class="row">
            <span class="reason grow">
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
  .reason,
  .button {
    font-size: var(--text-sm);
  }

  .health,
  .reason,
  .failed {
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

  .failed {
    color: var(--danger);
  }

  .gauge {
    width: 10%;
    min-width: 80px;
  }

  .gauge div {
    position: relative;
    height: 8px;
    color: var(--accent);
  }

  .worse .gauge div {
    color: var(--chart-muted);
  }

  .gauge span {
    position: absolute;
    border-radius: 4px;
    background: currentColor;
  }

  .gauge :global(.beyond) {
    position: absolute;
    top: -3px;
  }

  .gauge :global(.right) {
    right: 0;
  }

  .range {
    top: 3px;
    height: 2px;
  }

  .dot {
    width: 8px;
    height: 8px;
    translate: -50%;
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

    thead .number {
      white-space: nowrap;
    }

    .health {
      min-width: 110px;
    }

    /* The intervals are written out beside their bars. */
    .gauge {
      width: 0;
      min-width: 0;
      padding: 0;
    }

    .gauge div {
      display: none;
    }
  }
</style>
