<script lang="ts">
  import type { Model, Work } from '@shared/core/work/work';
  import Picker from '../../components/Picker.svelte';
  import { nameOptions } from '../../components/name-options';
  import { toggled } from '../../components/toggled';
  import { place } from '../../state/place.svelte';
  import { query } from '../../state/query.svelte';
  import { session } from '../../state/session.svelte';
  import SegmentsPanel from './SegmentsPanel.svelte';

  const { model, work }: { model: Model; work: Work } = $props();
  const columns = $derived(
    session.opened?.table.columns.filter(({ name }) => name !== work.task.target) ?? [],
  );
  const picked = $derived(columns.find(({ name }) => name === place.segmentsBy)?.name);
  const search = query('worstSegment', () => (picked === undefined ? { model: model.id } : null));
  const plainest = $derived(
    columns.find(({ name, kind }) => kind === 'category' && work.task.features.includes(name))?.name ??
      work.task.features.at(0),
  );
  const column = $derived(picked ?? (search.valid ? (search.value?.worst?.column ?? plainest) : undefined));
  const segments = query('segments', () => (column === undefined ? null : { model: model.id, column }));
  const view = $derived(segments.valid ? segments.value?.view : undefined);
  const reported = $derived(work.report.segments ?? []);

  function toggle(name: string): void {
    session.edit({ report: { ...work.report, segments: toggled(reported, name) } });
  }
</script>

<section class="stack" aria-label="Segments" aria-busy={!segments.fresh}>
  <div class="row wrap">
    <Picker
      label="Divide the rows by"
      options={nameOptions(columns.map(({ name }) => name))}
      value={column ?? ''}
      onchange={(name) => (place.segmentsBy = name)}
    />
    {#if column !== undefined}
      <label class="row label">
        <input type="checkbox" checked={reported.includes(column)} onchange={() => toggle(column)} />Keep in
        the report
      </label>
    {/if}
  </div>
  {#if view}<SegmentsPanel {view} />{:else}<p class="soft">Scoring each segment…</p>{/if}
</section>
