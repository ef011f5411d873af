<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import type { Grid } from '@shared/present/grid';
  import { gridHtml, gridText } from '@shared/present/grid-clipboard';

  const { grid }: { grid: Grid } = $props();
  let copied = $state(false);

  function fill(event: ClipboardEvent): void {
    event.clipboardData?.setData('text/html', gridHtml(grid));
    event.clipboardData?.setData('text/plain', gridText(grid));
    event.preventDefault();
  }

  function copy(): void {
    document.addEventListener('copy', fill);
    // navigator.clipboard would parse the HTML in this page, which allows no inline styles.
    copied = document.execCommand('copy');
    document.removeEventListener('copy', fill);
  }
</script>

<button
  class="icon-button"
  aria-label={copied ? 'Copied' : 'Copy the table'}
  title="Copy the table, for Word or Excel"
  onclick={copy}
  onblur={() => (copied = false)}
  onpointerleave={() => (copied = false)}
>
  {#if copied}<Check size={14} />{:else}<Copy size={14} />{/if}
</button>

<style>
  button {
    --control: 24px;

    margin-block: -6px;
    vertical-align: middle;
  }

  @media print {
    button {
      display: none;
    }
  }
</style>
