<script lang="ts">
  import type { Snippet } from 'svelte';
  import { quote } from '@shared/core/format';
  import type { Model, Work } from '@shared/core/work/work';
  import FitBar from '../screens/models/FitBar.svelte';
  import { lasting } from '../state/lasting.svelte';
  import { show } from '../state/place.svelte';
  import { query } from '../state/query.svelte';
  import { session } from '../state/session.svelte';
  import Callout from './Callout.svelte';
  import Empty from './Empty.svelte';
  import Picker from './Picker.svelte';
  import TaskProblem from './TaskProblem.svelte';

  /** The frame of a screen that follows the chosen model. */
  interface Props {
    work: Work;
    /** Of the picker. */
    label: string;
    /** Beside the picker, while the model has a result. */
    tools?: Snippet;
    children: Snippet<[Model]>;
  }

  const { work, label, tools, children }: Props = $props();

  const problem = $derived(session.status?.task.problem);
  const chosen = query('predictingModel', () => ({}));
  const model = $derived(work.models.find(({ id }) => id === chosen.value?.id));
  const best = query('bestModel', () => ({}));
  const offered = $derived(
    work.models.filter(({ id }) => id === model?.id || session.stateOf(id)?.is === 'done'),
  );
  const options = $derived(
    offered.map(({ id, name }) => ({
      value: id,
      label: id === best.value && best.valid && session.doneKeys.length > 1 ? `${name} (recommended)` : name,
    })),
  );
  const fit = $derived(model && session.stateOf(model.id));
  const isWaiting = lasting(() => fit?.is !== 'done');
</script>

{#if problem}
  <TaskProblem {problem} />
{:else if offered.length === 0}
  <Empty title="No model is fitted yet" text="This screen needs a model that has a current result.">
    <button class="button primary" onclick={() => show('models')}>Go to Models</button>
  </Empty>
{:else if model || chosen.fresh}
  <div class="screen stack">
    <div class="row wrap">
      <Picker
        {label}
        options={model ? options : [{ value: '', label: 'Choose a model' }, ...options]}
        value={model?.id ?? ''}
        onchange={(predictor) => session.edit({ predictor })}
      />
      <span class="grow"></span>
      {#if !isWaiting.current}{@render tools?.()}{/if}
    </div>
    {#if !model}
      <Callout tone="note" message="Scores on training rows name no best model. Choose the one to use." />
    {:else if fit && fit.is !== 'done' && isWaiting.current}
      <Empty
        title="{quote(model.name)} {fit.is === 'fitting' ? 'is being fitted' : 'has no current result'}"
        text={fit.is === 'failed' || fit.is === 'skipped'
          ? fit.problem.message
          : 'No other model takes its place. It is used once it has a result.'}
      >
        <FitBar model={model.id} state={fit} outdated={false} />
      </Empty>
    {:else}
      {@render children(model)}
    {/if}
  </div>
{/if}
