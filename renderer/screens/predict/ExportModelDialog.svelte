<script lang="ts">
  import { quote } from '@shared/core/format';
  import type { Model } from '@shared/core/work/work';
  import { DEFAULT_TABLE, DIALECTS, SQL_DIALECTS, type SqlDialect } from '@shared/export/sql/dialects';
  import Callout from '../../components/Callout.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Field from '../../components/Field.svelte';
  import Select from '../../components/Select.svelte';
  import { exportTable } from '../../state/exporting.svelte';
  import { query } from '../../state/query.svelte';

  const { model, onclose }: { model: Model; onclose: () => void } = $props();

  type Destination = SqlDialect | 'xlsx';
  const DESTINATIONS: { value: Destination; label: string }[] = [
    { value: 'xlsx', label: 'Excel' },
    ...SQL_DIALECTS.map((value) => ({ value, label: DIALECTS[value].label })),
  ];

  const formats = query('exportFormats', () => ({ model: model.id }));
  let chosen = $state<Destination>();
  const destination = $derived(chosen ?? (formats.value?.join() === 'sql' ? 'sqlite' : 'xlsx'));
  let table = $state(DEFAULT_TABLE);
  const format = $derived(destination === 'xlsx' ? 'xlsx' : 'sql');
  const found = query('exportRefusal', () => (formats.value ? { model: model.id, format } : null));
  const refusal = $derived(found.value?.refusal);
  const exported = $derived(refusal ? refusal.best : model);
  const help = $derived(
    format === 'xlsx'
      ? 'A workbook with live formulas: paste rows, and read their probabilities. For two classes it has a scorecard in points.'
      : 'One SELECT that adds the predicted class and the probabilities to each row of a table.',
  );

  function save({ id, name }: Model): void {
    const dialect = destination === 'xlsx' ? 'sqlite' : destination;
    void exportTable(
      { what: 'model', model: id, dialect, table: table.trim() || DEFAULT_TABLE },
      name,
      format,
    );
    onclose();
  }
</script>

<Dialog title="Export {model.name}" width={520} {onclose}>
  <Field label="Run it in" {help}>
    {#snippet children(id)}
      <Select {id} options={DESTINATIONS} value={destination} onchange={(next) => (chosen = next)} />
    {/snippet}
  </Field>
  {#if format === 'sql'}
    <Field label="Table of new rows" help="It needs the file’s own columns, as they were before any step.">
      {#snippet children(id)}<input
          {id}
          type="text"
          bind:value={table}
          placeholder={DEFAULT_TABLE}
        />{/snippet}
    </Field>
  {/if}
  {#if refusal}
    <Callout tone="caution" message={refusal.message} />
  {:else}
    <p class="help">
      The file has made-up rows to check it by. It holds the model’s levels and ranges, and none of your rows.
    </p>
  {/if}
  <div class="row">
    <span class="grow"></span>
    <button class="button" onclick={onclose}>Cancel</button>
    <button
      class="button primary"
      disabled={!exported || !found.fresh}
      onclick={() => exported && save(exported)}
    >
      {refusal?.best ? `Export ${quote(refusal.best.name)} instead…` : 'Export…'}
    </button>
  </div>
</Dialog>
