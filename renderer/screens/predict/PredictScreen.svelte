<script lang="ts">
  import { formatPercent, plural, quote } from '@shared/core/format';
  import { ownFeatures } from '@shared/core/work/term';
  import Callout from '../../components/Callout.svelte';
  import ChosenModel from '../../components/ChosenModel.svelte';
  import { place } from '../../state/place.svelte';
  import { predictFile, reloadFile } from '../../state/predicting';
  import { query } from '../../state/query.svelte';
  import { session, type Opened } from '../../state/session.svelte';
  import ExportModelDialog from './ExportModelDialog.svelte';
  import PredictedRows from './PredictedRows.svelte';
  import TypedRow from './TypedRow.svelte';

  const { work }: Opened = $props();
  const positive = $derived(session.status?.task.positive);

  const blank = query('blankCount', () => ({}));
  let isExporting = $state(false);

  async function chooseFile(): Promise<void> {
    const source = await window.sepal.call('chooseSource', 'table');
    if (source) await predictFile(source);
  }
</script>

<ChosenModel {work} label="Predict with">
  {#snippet tools()}
    {#if place.listed}
      <button class="button" onclick={() => (place.listed = null)}>Type one row</button>
    {/if}
    {#if place.listed !== 'scored'}
      <button
        class="button"
        title="Lists the rows that the model was scored on, likeliest first."
        onclick={() => (place.listed = 'scored')}
      >
        List the table’s rows
      </button>
    {/if}
    {#if blank.value && place.listed !== 'blank'}
      <button class="button" onclick={() => (place.listed = 'blank')}>
        Predict {plural(blank.value, 'blank row')}
      </button>
    {/if}
    {#if place.listed && typeof place.listed === 'object'}
      {const rows = $derived(place.listed)}
      <button
        class="button"
        title="Sepal predicts the file as it was when you chose it. This takes it as it is now."
        onclick={() => reloadFile(rows)}
      >
        Reload the file
      </button>
    {/if}
    <button class="button" onclick={() => (isExporting = true)}>Export the model…</button>
    <button class={['button', { primary: !place.listed }]} onclick={chooseFile}>Predict a file…</button>
  {/snippet}
  {#snippet children(model)}
    {const fit = $derived(session.stateOf(model.id))}
    {const fields = query('inputFields', () => ({ features: ownFeatures(work.task.features, model) }))}
    {#if isExporting}<ExportModelDialog {model} onclose={() => (isExporting = false)} />{/if}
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
    {#if place.listed}
      {#key place.listed}<PredictedRows {model} task={work.task} rows={$state.snapshot(place.listed)} />{/key}
    {:else if fields.value}
      <TypedRow {model} task={work.task} fields={fields.value} />
    {/if}
  {/snippet}
</ChosenModel>
