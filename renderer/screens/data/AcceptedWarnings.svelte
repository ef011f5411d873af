<script lang="ts">
  import { plural } from '@shared/core/format';
  import { session } from '../../state/session.svelte';

  const { accepted }: { accepted: string[] } = $props();
</script>

<details>
  <summary>{plural(accepted.length, 'warning')} answered “That is fine”</summary>
  {#each accepted as message, index (index)}
    <p class="help">
      {message}
      <button class="link" onclick={() => session.edit({ accepted: accepted.toSpliced(index, 1) })}>
        Warn again
      </button>
    </p>
  {/each}
</details>

<style>
  p {
    margin-top: var(--space-2);
    overflow-wrap: anywhere;
  }
</style>
