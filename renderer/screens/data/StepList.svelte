<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import type { PreparingStep } from '@shared/core/work/step';
  import { describeRemoval, describeStep } from '@shared/prepare/describe';
  import type { TableSummary } from '@shared/present/table-summary';
  import MenuButton from '../../components/MenuButton.svelte';
  import { removeStep } from '../../state/recipe';
  import StepDialog, { STEP_KINDS, type StepKind } from './StepDialog.svelte';

  const { table, steps }: { table: TableSummary; steps: PreparingStep[] } = $props();
  let adding = $state<StepKind | null>(null);
  const items = Object.entries(STEP_KINDS).map(([kind, { title, help }]) => ({
    label: title,
    help,
    run: () => (adding = kind as StepKind),
  }));
</script>

<ul class="stack tight" aria-label="Steps">
  {#each steps as step, index (index)}
    <li class="row">
      <div class="grow">
        {describeStep(step)}
        {#if step.do === 'filter' || step.do === 'distinct'}<p class="help">
            Removes {describeRemoval(table.removals[index])}.
          </p>{/if}
      </div>
      <button
        class="icon-button"
        aria-label="Remove step {index + 1}"
        title="Remove this step"
        onclick={() => removeStep(index)}
      >
        <X size={14} />
      </button>
    </li>
  {:else}
    <li class="none help">Filter rows, merge levels, cut a number or take a logarithm.</li>
  {/each}
</ul>
<MenuButton {items}><Plus size={15} />Add a step</MenuButton>

{#if adding}<StepDialog kind={adding} {table} onclose={() => (adding = null)} />{/if}

<style>
  li:not(.none) {
    padding: 2px 0 2px var(--space-2);
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
</style>
