<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import type { Grid } from '@shared/present/grid';
  import { gridHtml, gridText } from '@shared/present/grid-clipboard';

  const { grid }: { grid: Grid } = $props();
  let copied = $state(false);

  async function copy(): Promise<void> {
    await navigator.clipboard.write([
      new ClipboardItem({ 'text/html': gridHtml(grid), 'text/plain': gridText(grid) }),
    ]);
    copied = true;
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
