<script lang="ts">
  import { tick } from 'svelte';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Plus from '@lucide/svelte/icons/plus';
  import type { Work } from '@shared/core/work/work';
  import { scoreBasis } from '@shared/task/validation';
  import FittedName from '../../components/FittedName.svelte';
  import MenuButton from '../../components/MenuButton.svelte';
  import { addModel } from '../../state/models';
  import { place } from '../../state/place.svelte';
  import { session } from '../../state/session.svelte';
  import ModelState from './ModelState.svelte';

  /** With its gap. */
  const NARROWEST_CARD = 172;

  const { work, selected }: { work: Work; selected: string | undefined } = $props();
  const listId = $props.id();
  const basis = $derived(scoreBasis(work.task.validation));
  const kinds = $derived(
    session.catalogue.map(({ id, label, summary }) => ({
      label,
      help: summary,
      run: () => addModel({ kind: id }),
    })),
  );

  const names = $derived(work.models.map(({ name }) => name));
  let cards: HTMLElement;

  /** After a model is duplicated or deleted, whose button goes with its panel. */
  export async function focusSelected(): Promise<void> {
    await tick();
    cards.querySelector<HTMLElement>('[aria-pressed=true]')?.focus();
  }

  let width = $state(0);
  const across = $derived(Math.max(1, Math.floor(width / NARROWEST_CARD)));
  /** The one row of cards that holds the selected model. */
  const shown = $derived.by(() => {
    const at = Math.max(
      0,
      work.models.findIndex(({ id }) => id === selected),
    );
    const start = Math.max(0, Math.min(at - (at % across), work.models.length - across));
    return work.models.slice(start, start + across);
  });
</script>

<div class="row">
  <div
    class="models grow"
    role="group"
    aria-label="Models"
    bind:this={cards}
    bind:clientWidth={width}
    style:--across={across}
  >
    {#each shown as { id, name } (id)}
      <button
        class="model card"
        aria-pressed={id === selected}
        title={name}
        onclick={() => (place.model = id)}
      >
        <strong class="row"><FittedName {name} among={names} /></strong>
        <ModelState model={id} {basis} />
      </button>
    {/each}
  </div>
  <div class="menus">
    {#if shown.length < work.models.length}
      <button class="button" popovertarget={listId}>
        All {work.models.length} models<ChevronDown size={15} />
      </button>
      <div id={listId} class="card" popover>
        {#each work.models as { id, name } (id)}
          <button
            class="item"
            title={name}
            aria-pressed={id === selected}
            popovertarget={listId}
            popovertargetaction="hide"
            onclick={() => (place.model = id)}
          >
            <span class="row"><FittedName {name} among={names} /></span>
            <ModelState model={id} {basis} />
          </button>
        {/each}
      </div>
    {/if}
    <MenuButton items={kinds}><Plus size={15} />Add model</MenuButton>
  </div>
</div>

<style>
  .models {
    display: grid;
    grid-template-columns: repeat(var(--across), minmax(0, 1fr));
    gap: var(--space-2);
  }

  .model {
    display: grid;
    padding: 6px 10px;
    border-radius: var(--space-2);
  }

  .model:hover {
    border-color: var(--line-strong);
  }

  .model[aria-pressed='true'] {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }

  /* Of one width with one button or two, so that the second does not change how many cards fit. */
  .menus {
    --control: 24px;
    display: grid;
    flex: none;
    gap: 2px;
    width: 140px;
  }

  [popover] {
    inset: auto;
    max-height: calc(100% - var(--space-3));
    margin: var(--space-1) 0;
    padding: var(--space-1);
    position-area: bottom span-left;
    box-shadow: var(--shadow);
    color: var(--text);
  }

  .item {
    display: grid;
    grid-template-columns: 190px 165px;
    align-items: center;
    gap: var(--space-3);
    padding: var(--space-1) var(--space-3);
    border-radius: var(--radius);
    font-weight: 500;
  }

  .item:hover {
    background: var(--sunken);
  }

  .item[aria-pressed='true'] {
    background: var(--accent-soft);
  }
</style>
