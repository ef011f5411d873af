<script lang="ts">
  import { ownFeatures } from '@shared/core/work/term';

  import ChosenModel from '../../components/ChosenModel.svelte';
  import { place } from '../../state/place.svelte';

  import { query } from '../../state/query.svelte';
  import type { Opened } from '../../state/session.svelte';
  import ExportModelDialog from './ExportModelDialog.svelte';
  import PredictedRows from './PredictedRows.svelte';
  import RowsChoice from './RowsChoice.svelte';
  import TypedRow from './TypedRow.svelte';

  const { work }: Opened = $props();
  let isExporting = $state(false);
</script>

<ChosenModel {work} label="Predict with">
  {#snippet tools()}
    <RowsChoice />
    <button class="button" onclick={() => (isExporting = true)}>Export the model…</button>
  {/snippet}
  {#snippet children(model)}
    {const fields = query('inputFields', () => ({ features: ownFeatures(work.task.features, model) }))}
    {#if isExporting}<ExportModelDialog {model} onclose={() => (isExporting = false)} />{/if}

    {#if place.listed}
      {#key place.listed}<PredictedRows {model} task={work.task} rows={$state.snapshot(place.listed)} />{/key}
    {:else if fields.value}
      <TypedRow {model} task={work.task} fields={fields.value} />
    {/if}
  {/snippet}
</ChosenModel>
