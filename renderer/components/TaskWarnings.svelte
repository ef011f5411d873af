<script lang="ts">
  import { plural } from '@shared/core/format';
  import { session } from '../state/session.svelte';
  import WarningList from './WarningList.svelte';

  const ALWAYS_SHOWN = 2;

  /** `folded` where something above them matters more. */
  const { folded = false }: { folded?: boolean } = $props();
  const warnings = $derived(session.status?.task.warnings.filter(({ note }) => !note) ?? []);
  const shown = $derived(folded ? 0 : warnings.length > ALWAYS_SHOWN + 1 ? ALWAYS_SHOWN : warnings.length);
</script>

<WarningList warnings={warnings.slice(0, shown)} />
{#if warnings.length > shown}
  <details>
    <summary>{plural(warnings.length - shown, 'more thing')} to check</summary>
    <div class="stack"><WarningList warnings={warnings.slice(shown)} /></div>
  </details>
{/if}

<style>
  .stack {
    margin-top: var(--space-2);
  }
</style>
