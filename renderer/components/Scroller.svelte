<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, children }: { label: string; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must take the keyboard) -->
<div role="region" aria-label={label} tabindex="0">{@render children()}</div>

<style>
  div {
    position: relative;
    min-height: 0;
    overflow: auto;
  }
</style>
