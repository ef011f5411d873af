<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { RANK_BY } from '@shared/compare/rank-by';
  import { plural, quote } from '@shared/core/format';
  import type { RankBy } from '@shared/core/work/work';
  import { criteriaGroups } from '@shared/present/comparison';
  import { criteriaGrid, describeCriteria, OUTCOMES } from '@shared/present/posterior';
  import { explainStandings } from '@shared/present/ranking';
  import { describeThreshold } from '@shared/present/task-summary';
  import { describeValidation } from '@shared/task/validation';
  import Callout from '../../components/Callout.svelte';
  import GridCard from '../../components/GridCard.svelte';
  import HelpLink from '../../components/HelpLink.svelte';
  import MenuButton from '../../components/MenuButton.svelte';
  import Picker from '../../components/Picker.svelte';
  import Scroller from '../../components/Scroller.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import TaskProblem from '../../components/TaskProblem.svelte';
  import TaskWarnings from '../../components/TaskWarnings.svelte';
  import { showDecisions } from '../../result/decision-settings';
  import { exportItems } from '../../state/exporting.svelte';
  import { lasting } from '../../state/lasting.svelte';
  import { applyRemedy, compareModels } from '../../state/models';
  import { COMPARE_TABS, place } from '../../state/place.svelte';
  import { query } from '../../state/query.svelte';
  import { session, type Opened } from '../../state/session.svelte';
  import ConfusionsTab from './ConfusionsTab.svelte';
  import CurvesTab from './CurvesTab.svelte';
  import CutoffTab from './CutoffTab.svelte';
  import FinePrint from './FinePrint.svelte';
  import HardRowsTab from './HardRowsTab.svelte';
  import Ranking from './Ranking.svelte';
  import TestTab from './TestTab.svelte';

  const SCORES = Object.entries(RANK_BY).map(([value, { label }]) => ({ value: value as RankBy, label }));

  const { table, work }: Opened = $props();
  const problem = $derived(session.status?.task.problem);
  const answer = query('comparison', () => ({}));
  // An earlier answer may stand while the next is on its way, but only as long as all its results do.
  const compared = $derived(answer.valid ? answer.value : null);
  const view = $derived(compared?.view ?? null);
  // One that only lacks the latest fit is still true of the models in it.
  const isFaded = lasting(
    () => compared !== null && !(session.inStep && session.areCurrent([compared.rankingKey])),
  );
  const faded = $derived({ outdated: isFaded.current });
  const running = $derived(session.status?.models.filter(({ state }) => state.is === 'fitting').length ?? 0);
  const verdict = $derived.by(() => {
    if (view) return running > 0 ? `So far: ${view.verdict}` : view.verdict;
    if (running > 0) return 'Fitting the models…';
    return session.doneKeys.length > 0 ? 'Comparing…' : 'No model has a current result yet.';
  });
  const budget = query('budget', () => ({}));
  const isAbsent = (id: string): boolean => !work.models.some(({ kind }) => kind === id);
  const lacksKinds = $derived(budget.value?.models.some(isAbsent));
  const skipped = $derived(budget.value?.skipped.filter(({ model }) => isAbsent(model)) ?? []);
  const standingsNote = $derived(view && explainStandings(view));
  let showsDetails = $state(false);

  const criteria = $derived(criteriaGroups(view?.ranked ?? []));
  const tabs = $derived(
    COMPARE_TABS.filter(
      (name) =>
        (name !== 'Cut-off' || view?.gains) &&
        (name !== 'Criteria' || criteria.length > 0) &&
        (name !== 'Test table' || work.test),
    ),
  );
  const tab = $derived(tabs.includes(place.compareTab) ? place.compareTab : tabs[0]);
  let hasSwitched = $state(false);

  /** The ranking can fill the window, so a tab that is asked for is brought into view. */
  function reveal(details: HTMLElement): void {
    void tab;
    if (hasSwitched) details.scrollIntoView({ block: 'nearest', behavior: 'smooth' });
  }
</script>

{#if problem}
  <TaskProblem {problem} />
{:else}
  <div class="screen stack">
    <div class="row wrap">
      <p class="grow">
        <strong>{work.task.target}</strong> from {plural(work.task.features.length, 'feature')}
        <span class="soft">
          {#if view?.positive}· looking for {quote(view.positive)}{/if}
          · {describeValidation(work.task.validation, work.task.group)}{work.task.weights
            ? ` · weighted by ${work.task.weights.column}`
            : ''}
        </span>
      </p>
      <Picker
        label="Rank by"
        options={SCORES}
        value={work.rankBy}
        onchange={(rankBy) => session.edit({ rankBy })}
      />
      {#if view}<MenuButton items={exportItems({ what: 'ranking' }, 'The ranking', 'Ranking')}>
          <Download size={15} />Export
        </MenuButton>{/if}
      {#if lacksKinds}<button
          class="button primary"
          title="Adds a model of every kind that is quick enough on this table"
          onclick={compareModels}
        >
          Compare models
        </button>{/if}
    </div>
    {#if work.task.threshold !== null}<p class="soft">{describeThreshold(work.task.threshold)}</p>{/if}
    <TaskWarnings />

    <section
      class={['ranking card stack', faded]}
      aria-label="Verdict"
      aria-busy={!answer.fresh || running > 0}
    >
      <div class="lead row">
        <p class="verdict grow" aria-live="polite">{verdict}</p>
        <HelpLink topic="the-verdict" />
        {#if view?.details}<button
            class="link"
            aria-expanded={showsDetails}
            onclick={() => (showsDetails = !showsDetails)}
          >
            How sure is this?
          </button>{/if}
      </div>
      {#if showsDetails && view?.details}<FinePrint {view} {table} task={work.task} />{/if}
      {#each view?.caveats ?? [] as { code, message, note, remedy } (code)}
        <Callout tone={note ? 'note' : 'caution'} {message}>
          {#if remedy}
            <button class="button" onclick={() => applyRemedy(remedy)}>
              {remedy.label}
            </button>
          {:else if view?.gains && (code === 'missed-class' || code === 'rare-class')}
            <button class="button" onclick={showDecisions}>Choose a cut-off</button>
          {/if}
        </Callout>
      {/each}
      {#if work.models.length > 0}<Scroller label="Ranking">
          <Ranking {work} {view} {skipped} />
        </Scroller>{/if}
      {#if standingsNote}<p class="help">{standingsNote}</p>{/if}
    </section>

    {#if view}
      <div {@attach reveal} class={['details stack', { chosen: hasSwitched }]}>
        <Segmented
          tabs
          label="Details"
          options={tabs}
          value={tab}
          onchange={(next) => {
            place.compareTab = next;
            hasSwitched = true;
          }}
        />
        {#if tab === 'Confusion'}
          <div class={faded}><ConfusionsTab {view} /></div>
        {:else if tab === 'Curves'}
          <CurvesTab {view} />
        {:else if tab === 'Cut-off'}
          <div class={faded}><CutoffTab {view} task={work.task} /></div>
        {:else if tab === 'Hard rows'}
          <HardRowsTab />
        {:else if tab === 'Test table' && work.test}
          <TestTab test={work.test} />
        {:else}
          {#each criteria as fits (fits[0].criteria.outcomeKey)}
            <GridCard
              title="Models of {OUTCOMES[fits[0].criteria.outcomeKey]}"
              grid={criteriaGrid(fits)}
              caption={describeCriteria(fits[0].criteria)}
            />
          {/each}
        {/if}
      </div>
    {/if}
  </div>
{/if}

<style>
  .ranking {
    gap: var(--space-2);
    padding-bottom: var(--space-2);
  }

  .lead {
    align-items: baseline;
    gap: var(--space-4);
  }

  .lead button {
    flex: none;
  }

  .verdict {
    font-size: 15px;
  }

  .details {
    flex: none;
    scroll-margin: var(--space-3);
  }

  /* Room for what is still on its way. */
  .chosen {
    min-height: 440px;
  }
</style>
