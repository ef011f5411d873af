<script lang="ts">
  import { anchorOf, FIRST_PAGE, render, SECTIONS } from './pages';

  let link = $state(location.hash);
  const [, path = FIRST_PAGE, anchor] = $derived(decodeURIComponent(link).split('#'));

  function reveal(article: HTMLElement): void {
    const heading = [...article.querySelectorAll('h2, h3')].find(
      ({ textContent }) => anchorOf(textContent) === anchor,
    );
    // The pictures above it move it as they load.
    void Promise.allSettled([...article.querySelectorAll('img')].map((image) => image.decode())).then(() =>
      heading?.scrollIntoView(),
    );
  }
</script>

<svelte:window onhashchange={() => (link = location.hash)} />

<div class="panelled">
  <aside>
    <nav class="stack tight" aria-label="Pages">
      {#each SECTIONS as { heading, pages } (heading)}
        <span class="label soft">{heading}</span>
        {#each pages as page (page.path)}
          <a href="#{page.path}" aria-current={page.path === path ? 'page' : undefined}>{page.title}</a>
        {/each}
      {/each}
    </nav>
  </aside>
  {#key path}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must take the keyboard) -->
    <main tabindex="0">
      <!-- eslint-disable-next-line svelte/no-at-html-tags -- these are Sepal's own pages, fixed when it is built -->
      <article {@attach reveal}>{@html render(path)}</article>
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

  nav .label:not(:first-child) {
    margin-top: var(--space-3);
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

      ol {
        padding-left: var(--space-5);
        list-style: decimal;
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
