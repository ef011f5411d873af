<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { place } from '../state/place.svelte';
  import { session } from '../state/session.svelte';
  import { tour } from '../state/tour.svelte';

  /** The focus would otherwise be lost with the bar. */
  function end(): void {
    tour.end();
    document.querySelector<HTMLElement>('nav [aria-current]')?.focus();
  }
</script>

{#if tour.steps && session.opened && !place.starting}
  {const [, ...later] = $derived(tour.steps)}
  {const next = $derived(later.at(tour.index))}
  <aside class="row" aria-label="Tour">
    <span class="count number">{tour.index + 1} of {tour.steps.length}</span>
    <p class="grow" aria-live="polite">{tour.steps[tour.index].text}</p>
    <button class="button" onclick={() => (next ? tour.advance() : end())}>
      {next?.label ?? 'Finish'}
    </button>
    <button class="icon-button" aria-label="End the tour" title="End the tour" onclick={end}>
      <X size={16} />
    </button>
  </aside>
{/if}

<style>
  aside {
    gap: var(--space-3);
    min-height: 48px;
    padding: var(--space-1) var(--space-2) var(--space-1) var(--space-4);
    border-bottom: 1px solid var(--line);
    background: var(--accent-soft);
  }

  .count {
    color: var(--accent);
    font-weight: 600;
  }

  .count,
  button {
    flex: none;
  }
</style>
