<script lang="ts">
  import type { Warning } from '@shared/core/problem';
  import Callout from '../components/Callout.svelte';

  const { warnings }: { warnings: Warning[] } = $props();
  const doubtsFirst = $derived(
    warnings.toSorted((a, b) => Number(a.note ?? false) - Number(b.note ?? false)),
  );
</script>

{#if warnings.length > 0}
  <div class="stack tight">
    {#each doubtsFirst as { message, note }, index (index)}<Callout
        tone={note ? 'note' : 'caution'}
        {message}
      />{/each}
  </div>
{/if}
