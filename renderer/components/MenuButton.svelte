<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    items: { label: string; help?: string; run: () => void }[];
    /** Given for a button that shows only an icon. */
    label?: string;
    children: Snippet;
  }

  const { items, label, children }: Props = $props();
  const id = $props.id();
</script>

<button class={label ? 'icon-button' : 'button'} aria-label={label} title={label} popovertarget={id}>
  {@render children()}
</button>
<div {id} class="card" popover>
  {#each items as item (item.label)}
    <button class="item" popovertarget={id} popovertargetaction="hide" onclick={item.run}>
      <span class="name">{item.label}</span>
      {#if item.help}<span class="help">{item.help}</span>{/if}
    </button>
  {/each}
</div>

<style>
  [popover] {
    inset: auto;
    max-width: 380px;
    max-height: 80vh;
    margin: var(--space-1) 0;
    padding: var(--space-1);
    position-area: bottom span-left;
    position-try-fallbacks: flip-inline, flip-block;
    box-shadow: var(--shadow);
    color: var(--text);
  }

  .item {
    display: grid;
    width: 100%;
    padding: 6px var(--space-3);
    border-radius: var(--radius);
  }

  .item:hover {
    background: var(--accent-soft);
  }

  .name {
    font-weight: 500;
  }
</style>
