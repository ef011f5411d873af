<script lang="ts">
  import type { NewRows } from '@shared/queries/schemas/engine';
  import Picker from '../../components/Picker.svelte';
  import { nameOptions } from '../../components/name-options';
  import { place } from '../../state/place.svelte';
  import { query } from '../../state/query.svelte';
  import { session } from '../../state/session.svelte';
  import SegmentsPanel from '../explain/SegmentsPanel.svelte';

  const { model, file, columns }: { model: string; file: NewRows; columns: string[] } = $props();
  const column = $derived(
    [place.segmentsBy, ...session.work.task.features, ...columns].find(
      (name) => name !== null && columns.includes(name),
    ),
  );
  const segments = query('fileSegments', () => (column ? { model, rows: file, column } : null));
</script>

<Picker
  label="Divide the rows by"
  options={nameOptions(columns)}
  value={column ?? ''}
  onchange={(name) => (place.segmentsBy = name)}
/>
{#if segments.valid && segments.value}<SegmentsPanel view={segments.value.view} />{:else}<p class="soft">
    Scoring each segment…
  </p>{/if}
