<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import GridTable from '../../components/GridTable.svelte';
  import { query } from '../../state/query.svelte';
  import { replacing } from '../../state/replacing.svelte';
  import { session } from '../../state/session.svelte';

  const source = $derived(session.opened?.work.source.id);
  const former = query('formerScores', () => (replacing.compared.some((id) => id === source) ? {} : null));
</script>

{#if former.valid && former.value}
  {const { headline, grid, caption } = $derived(former.value.view)}
  <section class="card stack tight" aria-label="The old model on the new rows">
    <header class="row">
      <strong class="grow">{headline}</strong>
      <button
        class="icon-button"
        aria-label="Hide the old model’s scores"
        onclick={() => (replacing.compared = replacing.compared.filter((id) => id !== source))}
      >
        <X size={14} />
      </button>
    </header>
    {#if grid}<div><GridTable {grid} label="The old and the refitted model" /></div>{/if}
    <p class="help">{caption}</p>
  </section>
{/if}

<style>
  section {
    flex: none;
    padding: var(--space-1) var(--space-1) var(--space-3) var(--space-4);
    overflow-wrap: anywhere;
  }

  div {
    max-width: 560px;
    margin-right: var(--space-3);
  }
</style>
