<script lang="ts">
  import { CONTENTS, render } from './pages';

  let path = $state(CONTENTS[0].path);
</script>

<svelte:window onhashchange={() => (path = location.hash.slice(1))} />

<div class="panelled">
  <aside>
    <nav class="stack tight" aria-label="Pages">
      {#each CONTENTS as page (page.path)}
        <a href="#{page.path}" aria-current={page.path === path ? 'page' : undefined}>{page.title}</a>
      {/each}
    </nav>
  </aside>
  {#key path}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must take the keyboard) -->
    <main tabindex="0">
      <!-- eslint-disable-next-line svelte/no-at-html-tags -- these are Sepal's own pages, fixed when it is built -->
      <article>{@html render(path)}</article>
    </main>
  {/key}
</div>

<style>
  nav a {
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius);
    color: inherit;
    text-decoration: none;
  }

  nav a:hover,
  nav a[aria-current] {
    background: var(--accent-soft);
    color: var(--accent);
  }

  main {
    background: var(--surface);
  }

  article {
    max-width: 820px;
    margin: var(--space-4) auto var(--space-6);
    font-size: 14px;
    line-height: 1.55;

    :global {
      > * + * {
        margin-top: var(--space-3);
      }

      h1 {
        font-size: var(--text-xl);
      }

      h2 {
        margin-top: var(--space-5);
        font-size: var(--text-lg);
      }

      ul {
        padding-left: var(--space-5);
        list-style: disc;
      }

      a {
        color: var(--accent);
      }

      img {
        max-width: 100%;
        border: 1px solid var(--line-strong);
        border-radius: var(--radius);
      }

      code,
      pre {
        border-radius: 4px;
        background: var(--sunken);
        font-size: var(--text-sm);
      }

      pre {
        padding: var(--space-3);
        white-space: pre-wrap;
      }

      table {
        width: 100%;
        font-size: var(--text-md);
      }

      th,
      td {
        padding: var(--space-1) var(--space-3) var(--space-1) 0;
        border-bottom: 1px solid var(--line);
        text-align: left;
        vertical-align: baseline;
      }
    }
  }
</style>
