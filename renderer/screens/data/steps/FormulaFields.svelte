<script lang="ts">
  import { untrack } from 'svelte';
  import { plural } from '@shared/core/format';
  import type { PreparingStep } from '@shared/core/work/step';
  import { FUNCTIONS } from '@shared/expression/functions';
  import { namesInFormula, withExactNames } from '@shared/expression/names';
  import Field from '../../../components/Field.svelte';
  import { query } from '../../../state/query.svelte';
  import { session } from '../../../state/session.svelte';
  import FormulaBox from './FormulaBox.svelte';
  import type { StepFieldsProps } from './fields';

  const { table, place, edited }: StepFieldsProps = $props();
  const was = untrack(() => (edited?.do === 'formula' ? edited : null));
  let name = $state(was?.name ?? '');
  let formula = $state(was?.formula ?? '');

  const answer = query('formulaPreview', () => (formula.trim() ? { step: place, formula } : null));
  const preview = $derived(formula.trim() ? answer.value : null);
  const exact = $derived(
    withExactNames(
      formula,
      table.columns.map((column) => column.name),
    ),
  );
  const readsTarget = $derived.by(() => {
    const { target } = session.work.task;
    const read = namesInFormula(exact);
    const sources = table.lineage?.flatMap((column) => (read.includes(column.name) ? column.sources : []));
    return read.includes(target) || sources?.includes(target);
  });

  export function read(): PreparingStep | string {
    if (!name.trim()) return 'Give the new column a name.';
    return exact ? { do: 'formula', name: name.trim(), formula: exact } : 'Type a formula.';
  }
</script>

<Field label="Name of the new column">
  {#snippet children(id)}
    <!-- svelte-ignore a11y_autofocus (the dialog is opened in order to type) -->
    <input {id} type="text" autofocus bind:value={name} />
  {/snippet}
</Field>
<Field label="Formula">
  {#snippet children(id)}<FormulaBox
      {id}
      columns={table.columns}
      isInvalid={Boolean(preview?.mistake)}
      bind:formula
    />{/snippet}
</Field>
<section class="preview stack tight" aria-label="Preview" aria-live="polite">
  {#if !preview}
    <p class="help">Start typing a column’s name, or [ to list them all. For example:</p>
    <code>debt / [Monthly income]</code>
    <code>IF(AND(age >= 65, region = "North"), "senior", "other")</code>
    <code>DAYS(closed, opened)</code>
    <p class="help">
      The functions are {Object.entries(FUNCTIONS)
        .flatMap(([name, { help }]) => (help ? [name] : []))
        .join(', ')}.
    </p>
  {:else if preview.mistake}
    {const { start, end, message } = $derived(preview.mistake)}
    <code>{formula.slice(0, start)}<mark>{formula.slice(start, end)}</mark>{formula.slice(end)}</code>
    <p>{message}</p>
  {:else}
    {const last = $derived(preview.columns.length - 1)}
    <table aria-label="The first rows">
      <thead>
        <tr>
          {#each preview.columns as column, at (at)}
            <th class={['clip', { made: at === last, right: column.kind === 'number' }]}>
              {at === last ? name.trim() || 'New column' : column.name}
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each preview.columns[0].cells.keys() as row (row)}
          <tr>
            {#each preview.columns as { kind, cells }, at (at)}
              <td
                class={[
                  'clip',
                  { made: at === last, 'right number': kind === 'number', soft: cells[row] === null },
                ]}
              >
                {cells[row] ?? 'blank'}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="help">
      {#if preview.unshown > 0}It also reads {plural(preview.unshown, 'column')} not shown here.{/if}
      {preview.note || 'Every row gets a value.'}
      {#if readsTarget}It reads the target, so it cannot be a feature.{/if}
    </p>
  {/if}
</section>

<style>
  /* The dialog keeps its size while a formula is typed. */
  .preview {
    height: 200px;
    padding: var(--space-2) var(--space-3);
    overflow-y: auto;
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: var(--text-sm);
  }

  code {
    font-family: ui-monospace, monospace;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  mark {
    background: none;
    color: var(--danger);
    font-weight: 600;
    text-decoration: underline wavy;
    text-underline-offset: 3px;
  }

  table {
    width: 100%;
    table-layout: fixed;
    border-collapse: collapse;
  }

  th,
  td {
    padding: 2px var(--space-2);
    text-align: left;
  }

  th {
    border-bottom: 1px solid var(--line-strong);
  }

  .right {
    text-align: right;
  }

  .made {
    background: var(--accent-soft);
  }
</style>
