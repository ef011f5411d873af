<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import X from '@lucide/svelte/icons/x';
  import type { PreparingStep } from '@shared/core/work/step';
  import { describeStep } from '@shared/prepare/kinds';
  import { describeRemoval } from '@shared/prepare/rows';
  import type { TableSummary } from '@shared/present/table-summary';
  import MenuButton from '../../components/MenuButton.svelte';
  import { ask } from '../../state/query.svelte';
  import { moveStep, removeStep } from '../../state/recipe';
  import StepDialog from './StepDialog.svelte';
  import { STEP_FORMS, type StepFormName } from './steps/forms';

  const { table, steps }: { table: TableSummary; steps: PreparingStep[] } = $props();
  let dialog = $state.raw<{ kind: StepFormName; before?: TableSummary; editing?: number } | null>(null);

  const items = Object.entries(STEP_FORMS).map(([kind, { title, help }]) => ({
    label: title,
    help,
    run: () => (dialog = { kind: kind as StepFormName }),
  }));

  async function edit(kind: StepFormName, editing: number): Promise<void> {
    const { value: before } = await ask('summaryBeforeStep', { step: editing });
    if (before) dialog = { kind, before, editing };
  }

  function actionsOn({ do: kind }: PreparingStep, index: number): { label: string; run: () => void }[] {
    return [
      kind !== 'distinct' && { label: 'Edit…', run: () => void edit(kind, index) },
      index > 0 && { label: 'Move up', run: () => void moveStep(index, -1) },
      index < steps.length - 1 && { label: 'Move down', run: () => void moveStep(index, 1) },
    ].filter((action) => action !== false);
  }
</script>

<MenuButton {items} wide><Plus size={15} />Add a step</MenuButton>
<ul class="stack tight" aria-label="Steps">
  {#each steps as step, index (index)}
    {const actions = $derived(actionsOn(step, index))}
    <li>
      <div>{describeStep(step)}</div>
      {#if actions.length > 0}<MenuButton label="Change step {index + 1}" items={actions}>
          <Ellipsis size={14} />
        </MenuButton>{/if}
      <button
        class="icon-button"
        aria-label="Remove step {index + 1}"
        title="Remove this step"
        onclick={() => removeStep(index)}
      >
        <X size={14} />
      </button>
      {#if step.do === 'filter' || step.do === 'distinct'}
        <p class="help">Removes {describeRemoval(table.removals[index])}.</p>
      {/if}
      {#if table.removals[index].note}<p class="help">{table.removals[index].note}</p>{/if}
    </li>
  {:else}
    <li class="none help">Add a formula or bands, filter rows, merge levels or join another file.</li>
  {/each}
</ul>

{#if dialog}<StepDialog
    kind={dialog.kind}
    table={dialog.before ?? table}
    editing={dialog.editing}
    onclose={() => (dialog = null)}
  />{/if}

<style>
  li:not(.none) {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    padding: 2px 0 2px var(--space-2);
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }

  li > div {
    flex: 1;
  }

  li > p {
    width: 100%;
    padding-right: var(--space-2);
  }
</style>
