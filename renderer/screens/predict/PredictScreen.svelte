<script lang="ts">
  import { formatPercent, quote } from '@shared/core/format';
  import { ownFeatures } from '@shared/core/work/term';
  import Callout from '../../components/Callout.svelte';
  import ChosenModel from '../../components/ChosenModel.svelte';
  import { place } from '../../state/place.svelte';
  import { predictFile, reloadFile } from '../../state/predicting';
  import { query } from '../../state/query.svelte';
  import { session, type Opened } from '../../state/session.svelte';
  import FileRows from './FileRows.svelte';
  import TypedRow from './TypedRow.svelte';

  const { work }: Opened = $props();
  const positive = $derived(session.status?.task.positive);

  async function chooseFile(): Promise<void> {
    const source = await window.sepal.call('chooseSource', 'table');
    if (source) await predictFile(source);
  }
</script>

<ChosenModel {work} label="Predict with">
  {#snippet tools()}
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
  {/snippet}
  {#snippet children(model)}
    {const fit = $derived(session.stateOf(model.id))}
    {const fields = query('inputFields', () => ({ features: ownFeatures(work.task.features, model) }))}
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
    {#if place.newRows}
      {#key place.newRows}<FileRows {model} rows={$state.snapshot(place.newRows)} />{/key}
    {:else if fields.value}
      <TypedRow {model} task={work.task} fields={fields.value} />
    {/if}
  {/snippet}
</ChosenModel>
