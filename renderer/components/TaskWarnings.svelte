<script lang="ts">
  import { plural } from '@shared/core/format';
  import { linesOfWarnings, unanswered } from '@shared/present/warnings';
  import { session } from '../state/session.svelte';
  import WarningLine from './WarningLine.svelte';

  const ALWAYS_SHOWN = 2;

  /** `folded` where something above them matters more. */
  const { folded = false }: { folded?: boolean } = $props();
  const lines = $derived(
    linesOfWarnings(unanswered(session.status?.task.warnings ?? [], session.opened?.work ?? {})),
  );
  const shown = $derived(folded ? 0 : lines.length > ALWAYS_SHOWN + 1 ? ALWAYS_SHOWN : lines.length);
</script>

{#snippet list(some: typeof lines)}
  {#each some as alike, index (index)}<WarningLine {alike} />{/each}
{/snippet}

{@render list(lines.slice(0, shown))}
{#if lines.length > shown}
  <details>
    <summary>{plural(lines.length - shown, 'more thing')} to check</summary>
    <div class="stack">{@render list(lines.slice(shown))}</div>
  </details>
{/if}

<style>
  .stack {
    margin-top: var(--space-2);
  }
</style>
