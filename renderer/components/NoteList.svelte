<script lang="ts">
  import type { Warning } from '@shared/core/problem';
  import { applyRemedy } from '../state/models';

  const { warnings }: { warnings: Warning[] } = $props();
</script>

{#each warnings.filter(({ note }) => note) as { message, remedy }, index (index)}
  <p class="help">
    {message}
    {#if remedy}<button class="link" onclick={() => applyRemedy(remedy)}>{remedy.label}</button>{/if}
  </p>
{/each}

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
