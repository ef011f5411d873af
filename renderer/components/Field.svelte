<script lang="ts">
  import type { Snippet } from 'svelte';

  /** `children` is handed the id that its control must carry. */
  const { label, help, children }: { label: string; help?: string; children: Snippet<[string]> } = $props();
  const id = $props.id();
</script>

<div class="stack tight">
  <label class="label" for={id}>{label}</label>
  {@render children(id)}
  {#if help}<p class="help">{help}</p>{/if}
</div>
