<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    items: { label: string; help?: string; run: () => void }[];
    /** Given for a button that shows only an icon. */
    label?: string;
    /** The items stand in two columns. */
    wide?: boolean;
    children: Snippet;
  }

  const { items, label, wide = false, children }: Props = $props();
  const id = $props.id();
  let menu: HTMLElement;

  /** Closing first gives the focus back to the button, for a dialog to return to. */
  function choose(run: () => void): void {
    menu.hidePopover();
    run();
  }
</script>

<button class={label ? 'icon-button' : 'button'} aria-label={label} title={label} popovertarget={id}>
  {@render children()}
</button>
<div {id} bind:this={menu} class={['card', { wide }]} popover>
  {#each items as item (item.label)}
    <button class="item" onclick={() => choose(item.run)}>
      <span class="name">{item.label}</span>
      {#if item.help}<span class="help">{item.help}</span>{/if}
    </button>
  {/each}
</div>

<style>
  [popover] {
    inset: auto;
    max-width: 380px;
    max-height: calc(100% - var(--space-3));
    margin: var(--space-1) 0;
    padding: var(--space-1);
    position-area: bottom span-left;
    /* A long menu scrolls, and one with less room than this opens upwards. */
    min-height: calc-size(max-content, min(size, 180px));
    position-try-fallbacks: flip-inline, flip-block;
    box-shadow: var(--shadow);
    color: var(--text);
  }

  :global(aside) [popover] {
    position-area: bottom span-right;
  }

  .wide:popover-open {
    display: grid;
    grid-template-columns: 1fr 1fr;
    align-items: start;
    max-width: 680px;
  }

  .item {
    display: grid;
    width: 100%;
    padding: 6px var(--space-3);
    border-radius: var(--radius);
  }

  .item:focus-visible {
    outline-offset: -2px;
  }

  .item:hover {
    background: var(--accent-soft);
  }

  .name {
    font-weight: 500;
  }
</style>
