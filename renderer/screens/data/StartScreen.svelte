<script lang="ts">
  import CirclePlay from '@lucide/svelte/icons/circle-play';
  import Upload from '@lucide/svelte/icons/upload';
  import { EXAMPLE_TABLES, WORKED_EXAMPLES } from '@shared/core/work/examples';
  import { openChosen, openExample } from '../../state/opening';
  import RecentProjects from './RecentProjects.svelte';
</script>

<div class="start">
  <section class="drop stack">
    <Upload size={26} />
    <h2>Which class does each row belong to?</h2>
    <p class="soft">
      Drop a CSV, Excel, SPSS, Stata or Parquet file here, or a Sepal project. It stays on this computer.
    </p>
    <div class="row">
      <button class="button primary" onclick={openChosen}>Open a table…</button><button
        class="button"
        onclick={() => window.sepal.call('paste')}
      >
        Paste rows
      </button>
    </div>
  </section>

  <RecentProjects />

  <section class="stack">
    <h2>Worked examples</h2>
    <div class="examples">
      {#each WORKED_EXAMPLES as example (example.title)}
        <button class="worked card row" onclick={() => openExample(example)}>
          <CirclePlay size={26} strokeWidth={1.5} />
          <span class="stack tight">
            <strong>{example.title}</strong><span class="soft">{example.about}</span>
          </span>
        </button>
      {/each}
    </div>
  </section>

  <section class="stack">
    <h2>Example tables</h2>
    <div class="examples">
      {#each EXAMPLE_TABLES as { file, title, about, credit } (file)}
        <button class="card stack tight" onclick={() => openExample({ file })}>
          <strong>{title}</strong>
          <span class="grow">{about}</span>
          <span class="credit soft">{credit}</span>
        </button>
      {/each}
    </div>
  </section>
</div>

<style>
  .start {
    display: grid;
    align-content: center;
    gap: var(--space-5);
    max-width: 1020px;
    min-height: 100%;
    margin: auto;
    padding: var(--space-5);
  }

  .drop {
    align-items: center;
    padding: var(--space-5);
    border: 1.5px dashed var(--line-strong);
    border-radius: var(--radius-lg);
    background: var(--surface);
    text-align: center;
  }

  .drop h2 {
    font-size: var(--text-xl);
    letter-spacing: -0.015em;
  }

  .drop > :global(svg),
  .worked > :global(svg) {
    flex: none;
    color: var(--accent);
  }

  .worked {
    gap: var(--space-3);
  }

  .examples {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: var(--space-3);
  }

  button.card:hover {
    border-color: var(--accent);
  }

  .credit {
    font-size: var(--text-xs);
  }
</style>
