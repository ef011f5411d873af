<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, text, children }: { title: string; text: string; children?: Snippet } = $props();
</script>

<div class="stack">
  <h2>{title}</h2>
  <p class="soft">{text}</p>
  <div class="row">{@render children?.()}</div>
</div>

<style>
  .stack {
    flex: 1;
    align-items: center;
    justify-content: center;
    height: 100%;
    padding: var(--space-6) var(--space-5);
    text-align: center;
  }

  h2 {
    font-size: var(--text-lg);
  }

  p {
    max-width: 46ch;
  }
</style>
