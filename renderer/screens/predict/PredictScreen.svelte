<script lang="ts">
  import { formatPercent, quote } from '@shared/core/format';
  import { ownFeatures } from '@shared/core/work/term';
  import Callout from '../../components/Callout.svelte';
  import Empty from '../../components/Empty.svelte';
  import Picker from '../../components/Picker.svelte';
  import TaskProblem from '../../components/TaskProblem.svelte';
  import { lasting } from '../../state/lasting.svelte';
  import { place, show } from '../../state/place.svelte';
  import { predictFile, reloadFile } from '../../state/predicting';
  import { query } from '../../state/query.svelte';
  import { session, type Opened } from '../../state/session.svelte';
  import FitBar from '../models/FitBar.svelte';
  import FileRows from './FileRows.svelte';
  import TypedRow from './TypedRow.svelte';

  const { work }: Opened = $props();
  const problem = $derived(session.status?.task.problem);
  const predicting = query('predictingModel', () => ({}));
  const model = $derived(work.models.find(({ id }) => id === predicting.value?.id));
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
  const fields = query('inputFields', () => ({ features: ownFeatures(work.task.features, model ?? {}) }));

  const fit = $derived(model && session.stateOf(model.id));
  const isWaiting = lasting(() => fit?.is !== 'done');
  const positive = $derived(session.status?.task.positive);

  async function chooseFile(): Promise<void> {
    const source = await window.sepal.call('chooseSource', 'table');
    if (source) await predictFile(source);
  }
</script>

{#if problem}
  <TaskProblem {problem} />
{:else if offered.length === 0}
  <Empty title="No model is fitted yet" text="A model can predict new rows once it has a current result.">
    <button class="button primary" onclick={() => show('models')}>Go to Models</button>
  </Empty>
{:else if model || predicting.fresh}
  <div class="screen stack">
    <div class="row wrap">
      <Picker
        label="Predict with"
        options={model ? options : [{ value: '', label: 'Choose a model' }, ...options]}
        value={model?.id ?? ''}
        onchange={(predictor) => session.edit({ predictor })}
      />
      <span class="grow"></span>
      {#if !isWaiting.current}
        {#if place.newRows}
          {const rows = $derived(place.newRows)}
          <button class="button" onclick={() => (place.newRows = null)}>Type one row</button>
          <button
            class="button"
            title="Sepal predicts the file as it was when you chose it. This takes it as it is now."
            onclick={() => reloadFile(rows)}
          >
            Reload the file
          </button>
        {/if}
        <button class={['button', { primary: !place.newRows }]} onclick={chooseFile}>Predict a file…</button>
      {/if}
    </div>
    {#if fit?.is === 'done' && positive && fit.cutoff !== 0.5}
      <Callout
        tone="note"
        message="The cut-off applies: {quote(
          positive,
        )} is predicted once its probability is above {formatPercent(
          fit.cutoff,
        )}, whether or not it is the likelier class."
      />
    {/if}
    {#if !model}
      <Callout
        tone="note"
        message="Scores on training rows name no best model. Choose the one to predict with."
      />
    {:else if fit && fit.is !== 'done' && isWaiting.current}
      <Empty
        title="{quote(model.name)} {fit.is === 'fitting' ? 'is being fitted' : 'has no current result'}"
        text={fit.is === 'failed'
          ? fit.problem.message
          : 'No other model takes its place. It predicts once it has a result.'}
      >
        <FitBar model={model.id} state={fit} outdated={false} />
      </Empty>
    {:else if place.newRows}{#key place.newRows}<FileRows
          {model}
          rows={$state.snapshot(place.newRows)}
        />{/key}
    {:else if fields.value}
      <TypedRow {model} task={work.task} fields={fields.value} />
    {/if}
  </div>
{/if}
