<script lang="ts">
  import { formatPercent, quote } from '@shared/core/format';
  import Callout from '../../components/Callout.svelte';
  import Empty from '../../components/Empty.svelte';
  import Picker from '../../components/Picker.svelte';
  import TaskProblem from '../../components/TaskProblem.svelte';
  import { engine } from '../../state/engine';
  import { place, show } from '../../state/place.svelte';
  import { resultsQuery, taskQuery } from '../../state/result-query.svelte';
  import { session, type Opened } from '../../state/session.svelte';
  import FileRows from './FileRows.svelte';
  import TypedRow from './TypedRow.svelte';

  const { work }: Opened = $props();
  const problem = $derived(session.status?.task.problem);
  const fitted = $derived(work.models.filter(({ id }) => session.stateOf(id)?.is === 'done'));
  const ranking = resultsQuery(
    () => work.rankBy,
    () => engine().comparison(),
  );
  const best = $derived(ranking.value?.ranked.find(({ standing }) => standing === 'best')?.id);
  const model = $derived(
    fitted.find(({ id }) => id === work.predictor) ??
      fitted.find(({ id }) => id === best) ??
      (ranking.value ? fitted.at(0) : undefined),
  );
  const fields = taskQuery(
    () => null,
    () => engine().inputFields(),
  );

  const decision = $derived(model && session.stateOf(model.id));
  const positive = $derived(session.status?.task.positive);

  async function chooseFile(): Promise<void> {
    const source = await window.sepal.call('chooseSource', 'table');
    if (source) place.newRows = { source, reading: {} };
  }
</script>

{#if problem}
  <TaskProblem {problem} />
{:else if fitted.length === 0}
  <Empty title="No model is fitted yet" text="A model can predict new rows once it has a current result.">
    <button class="button primary" onclick={() => show('models')}>Go to Models</button>
  </Empty>
{:else if model}
  <div class="screen stack">
    <div class="row wrap">
      <Picker
        label="Predict with"
        options={fitted.map(({ id, name }) => ({
          value: id,
          label: id === best ? `${name} (ranked best)` : name,
        }))}
        value={model.id}
        onchange={(predictor) => session.edit({ predictor })}
      />
      <span class="grow"></span>
      {#if place.newRows}<button class="button" onclick={() => (place.newRows = null)}>
          Type one row
        </button>{/if}
      <button class={['button', { primary: !place.newRows }]} onclick={chooseFile}>Predict a file…</button>
    </div>
    {#if decision?.is === 'done' && positive && decision.cutoff !== 0.5}
      <Callout
        tone="note"
        message="The cut-off applies: {quote(
          positive,
        )} is predicted once its probability is above {formatPercent(
          decision.cutoff,
        )}, whether or not it is the likelier class."
      />
    {/if}
    {#if place.newRows}{#key place.newRows}<FileRows
          {model}
          task={work.task}
          rows={$state.snapshot(place.newRows)}
        />{/key}
    {:else if fields.value}
      <TypedRow {model} task={work.task} fields={fields.value} />
    {/if}
  </div>
{/if}
