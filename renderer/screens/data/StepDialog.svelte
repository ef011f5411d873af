<script lang="ts">
  import { describeRange, type TableSummary } from '@shared/present/table-summary';
  import Callout from '../../components/Callout.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Field from '../../components/Field.svelte';
  import Select from '../../components/Select.svelte';
  import { nameOptions } from '../../components/name-options';
  import { addStep, editStep } from '../../state/recipe';
  import { session } from '../../state/session.svelte';
  import type { StepFields } from './steps/fields';
  import { STEP_FORMS, type StepFormName } from './steps/forms';

  interface Props {
    kind: StepFormName;
    /** As it is before the step. */
    table: TableSummary;
    /** The one column that it is for, where that is settled. */
    only?: string;
    /** The place of the step to edit; without one, a step is added. */
    editing?: number;
    onclose: () => void;
  }

  const { kind, table, only, editing, onclose }: Props = $props();
  const { title, help, takes, width = 440, Fields } = $derived(STEP_FORMS[kind]);
  const place = $derived(editing ?? session.work.steps.length);
  const edited = $derived(session.work.steps.at(place));
  const editedColumn = $derived(edited && 'column' in edited ? edited.column : undefined);
  const columns = $derived(
    table.columns.filter((column) => column.name === editedColumn || (takes?.(column) ?? true)),
  );
  let chosen = $state<string>();
  const name = $derived(only ?? chosen ?? editedColumn ?? columns.at(0)?.name);
  const column = $derived(columns.find((candidate) => candidate.name === name));
  let fields = $state<StepFields>();
  let fault = $state<string | null>(null);
  let applying = $state(false);

  const range = $derived(column?.numbers && `From ${describeRange(column.kind, column.numbers)}.`);

  /** Answers with what went wrong, if anything. */
  async function apply({ read }: StepFields): Promise<string | null> {
    const at = editing;
    const step = await read();
    if (typeof step === 'string') return step;
    return (await (at === undefined ? addStep(step) : editStep(at, step)))?.message ?? null;
  }

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (!fields) return;
    const close = onclose;
    applying = true;
    fault = await apply(fields).finally(() => (applying = false));
    if (!fault) close();
  }
</script>

<Dialog title={editing === undefined ? title : `Edit step ${editing + 1}`} {onclose} {width}>
  {#if column}
    <form class="stack" onsubmit={submit} oninput={() => (fault = null)}>
      <p class="soft">{help} Your file is not changed.</p>
      {#if takes}
        <Field label="Column" help={range}>
          {#snippet children(id)}
            <Select
              {id}
              disabled={only !== undefined}
              options={nameOptions(columns.map(({ name }) => name))}
              value={column.name}
              onchange={(next) => (chosen = next)}
            />
          {/snippet}
        </Field>
      {/if}
      {#key name}
        <Fields
          bind:this={fields}
          {table}
          {place}
          {column}
          isSettled={only !== undefined}
          edited={!takes || name === editedColumn ? edited : undefined}
        />
      {/key}
      {#if fault}<Callout tone="danger" message={fault} />{/if}
      <button class="button primary" disabled={applying}>Apply</button>
    </form>
  {:else}
    <p>This table has no column that this step can use.</p>
  {/if}
</Dialog>

<style>
  form {
    min-height: 0;
  }
</style>
