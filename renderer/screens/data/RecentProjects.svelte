<script lang="ts">
  import { stemOf } from '@shared/core/work/work';
  import { openSource } from '../../state/opening';
</script>

{#await window.sepal.call('recentProjects') then projects}
  {#if projects.length > 0}
    <section class="stack">
      <h2>Recent projects</h2>
      <div class="projects">
        {#each projects as { source, folder } (source.id)}
          <button class="card" title={folder} onclick={() => openSource(source)}>
            <strong class="clip">{stemOf(source.name)}</strong>
            <span class="help clip">{folder}</span>
          </button>
        {/each}
      </div>
    </section>
  {/if}
{/await}

<style>
  .projects {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(260px, 1fr));
    gap: var(--space-3);
  }

  button {
    display: grid;
    padding-block: var(--space-2);
  }

  button:hover {
    border-color: var(--accent);
  }
</style>
