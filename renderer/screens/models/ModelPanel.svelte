<script lang="ts">
  import { formatSeconds } from '@shared/core/format';
  import type { Warning } from '@shared/core/problem';
  import type { Task } from '@shared/core/work/task';
  import type { Model } from '@shared/core/work/work';
  import { liveFigure } from '@shared/present/figures/history';
  import FigureCard from '../../charts/FigureCard.svelte';
  import Callout from '../../components/Callout.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import TaskWarnings from '../../components/TaskWarnings.svelte';
  import WarningList from '../../components/WarningList.svelte';
  import { tabsOf, type TabProps } from '../../result/tabs';
  import { lasting } from '../../state/lasting.svelte';
  import { place } from '../../state/place.svelte';
  import { query } from '../../state/query.svelte';
  import { session } from '../../state/session.svelte';
  import FitBar from './FitBar.svelte';
  import ModelExports from './ModelExports.svelte';
  import ModelSettings from './ModelSettings.svelte';

  /** A fit that is over sooner only replaces the result, without a live chart in between. */
  const LIVE_AFTER_MS = 400;

  /** Other notes stand below the result. */
  const LEADING_NOTES = ['features-dropped', 'missed-term'];
  const leads = ({ note, code }: Warning): boolean => !note || LEADING_NOTES.includes(code);

  interface Props {
    model: Model;
    task: Task;
    isMeasurement: boolean;
    /** Called when one of its buttons has selected another model. */
    onleave: () => void;
  }

  const { model, task, isMeasurement, onleave }: Props = $props();
  const fit = $derived(session.stateOf(model.id));
  const result = query('result', () => (fit?.is === 'done' ? { model: model.id } : null));

  const original = query('againstOriginal', () =>
    fit?.is === 'done' && model.copyOf ? { model: model.id } : null,
  );
  let shown = $state.raw<Omit<TabProps, 'model' | 'task'> | null>(null);
  const isCurrent = $derived(result.fresh);
  $effect.pre(() => {
    if (fit?.is === 'done' && result.valid && result.value)
      shown = { result: result.value, evaluation: fit.evaluation, cutoff: fit.cutoff };
  });

  const isFaded = lasting(() => !isCurrent);
  const isLong = lasting(() => fit?.is === 'fitting', LIVE_AFTER_MS);
  const live = $derived(fit?.is === 'fitting' && (isLong.current || !shown) ? fit.live : undefined);
  const tabs = $derived(shown ? tabsOf(shown.result) : []);
  const tab = $derived(tabs.find(({ name }) => name === place.resultTab) ?? tabs.at(0));
</script>

<ModelSettings {model} {onleave} chosen={isCurrent ? shown?.result.tuning?.chosen : undefined} />

{#if fit?.is !== 'blocked'}
  <TaskWarnings folded={isMeasurement} />
  {#if fit && 'problem' in fit && fit.problem}<WarningList warnings={[fit.problem]} {model} failed />{/if}

  <div class="bar row wrap">
    {#if tab}
      <Segmented
        tabs
        label="Result"
        options={tabs.map(({ name }) => name)}
        value={tab.name}
        onchange={(name) => (place.resultTab = name)}
      />
    {/if}
    <span class="grow"></span>
    {#if fit}<FitBar model={model.id} state={fit} outdated={shown !== null} />{/if}
    {#if fit?.is === 'done' && shown}{#if !fit.earlier}<span class="help">
          Fitted in {formatSeconds(shown.result.seconds)}
        </span>{/if}<ModelExports {model} result={shown.result} />{/if}
  </div>

  {#if live}
    <FigureCard figure={liveFigure(live)} height={260} />
  {:else if shown && tab}
    <section class={['stack', { outdated: isFaded.current }]} aria-label="Result" aria-busy={!isCurrent}>
      {#if original.valid && original.value?.against}
        {const { standing, message } = $derived(original.value.against)}
        <Callout tone={standing === 'better' ? 'good' : 'note'} {message} />
      {/if}
      <WarningList warnings={shown.result.warnings.filter(leads)} {model} />
      <tab.component {model} {task} {...shown} />
      <WarningList warnings={shown.result.warnings.filter((warning) => !leads(warning))} {model} />
    </section>
  {/if}
{/if}

<style>
  .bar {
    flex: none;
    min-height: 30px;
    margin: calc(-1 * var(--space-1)) 0;
  }
</style>
