<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import type { Task } from '@shared/core/work/task';
  import { evidentOrder } from '@shared/task/class-order';
  import FittedName from '../../components/FittedName.svelte';
  import { session } from '../../state/session.svelte';

  const { task }: { task: Task } = $props();
  const { classes, ordered } = $derived(task);
  const evident = $derived(evidentOrder(classes));

  function tick(ticked: boolean): void {
    session.editTask(ticked ? { ordered: true, classes: evident ?? classes } : { ordered: undefined });
  }

  function moveUp(at: number): void {
    session.editTask({ classes: classes.toSpliced(at - 1, 2, classes[at], classes[at - 1]) });
  }
</script>

<div class="stack tight">
  <label class="row">
    <input
      type="checkbox"
      checked={ordered ?? false}
      onchange={(event) => tick(event.currentTarget.checked)}
    />
    The classes have an order
  </label>
  {#if ordered}
    <p class="help">
      {evident ? 'The lowest comes first.' : 'The names show no order. Put the lowest first.'}
    </p>
    <ol aria-label="Order of the classes">
      {#each classes as name, at (name)}
        <li class="row">
          <span class="soft number">{at + 1}</span>
          <span class="row grow" title={name}><FittedName {name} among={classes} /></span>
          {#if at > 0}
            <button class="icon-button" aria-label="Move {name} up" onclick={() => moveUp(at)}>
              <ArrowUp size={14} />
            </button>
          {/if}
        </li>
      {/each}
    </ol>
  {/if}
</div>

<style>
  ol {
    --control: 24px;

    max-height: 180px;
    margin: 0;
    padding: 0;
    overflow-y: auto;
  }

  li {
    height: var(--control);
  }
</style>
