<script lang="ts">
  import { formatCount, plural } from '@shared/core/format';

  let { start = $bindable(), size, total }: { start: number; size: number; total: number } = $props();
</script>

<div class="row">
  {#if total > size}
    <span class="help grow">
      {formatCount(start + 1)} to {formatCount(Math.min(total, start + size))} of {plural(total, 'row')}
    </span>
    <button class="button" disabled={start === 0} onclick={() => (start -= size)}>Previous</button>
    <button class="button" disabled={start + size >= total} onclick={() => (start += size)}>Next</button>
  {:else}
    <span class="help">{plural(total, 'row')}</span>
  {/if}
</div>
