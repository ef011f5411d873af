<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    width?: number;
    onclose: () => void;
    children: Snippet;
  }

  const { title, width = 980, onclose, children }: Props = $props();
  let dialog: HTMLDialogElement;

  $effect(() => {
    const opener = document.activeElement;
    dialog.showModal();
    // The browser gives the focus back when a dialog is closed, but not when it is removed.
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
  });
</script>

<dialog
  bind:this={dialog}
  class="card"
  aria-label={title}
  closedby="any"
  style:width="min({width}px, 92vw)"
  {onclose}
>
  <header class="row">
    <h2 class="grow">{title}</h2>
    <button class="icon-button" aria-label="Close" onclick={() => dialog.close()}><X size={16} /></button>
  </header>
  {@render children()}
</dialog>

<style>
  dialog {
    max-height: calc(100vh - 2 * clamp(8px, 20vh - 90px, 6vh));
    padding: var(--space-4);
    box-shadow: var(--shadow);
    color: var(--text);
  }

  dialog[open] {
    display: flex;
    flex-direction: column;
    gap: var(--space-3);
  }

  dialog::backdrop {
    background: rgb(10 12 20 / 45%);
  }

  h2 {
    font-size: var(--text-lg);
  }
</style>
