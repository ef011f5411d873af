<script lang="ts">
  import { quote } from '@shared/core/format';
  import type { Work } from '@shared/core/work/work';
  import Empty from '../components/Empty.svelte';
  import { showStart } from '../state/place.svelte';
  import { project } from '../state/project.svelte';
  import { recovery } from '../state/recovery.svelte';

  const { work }: { work: Work } = $props();
  const { problem } = $derived(recovery);

  function discard(): void {
    recovery.release();
    project.begin(null, null, null);
    showStart();
  }
</script>

{#if problem}
  <Empty
    title="Your work on {quote(work.source.name)} is waiting for its table"
    text={problem.code === 'cancelled' ? 'Reading the table was cancelled.' : problem.message}
  >
    <button class="button primary" onclick={() => recovery.read()}>Read it again</button>
    <button class="button" onclick={discard}>Discard the work</button>
  </Empty>
{:else}
  <Empty title="Taking up your work on {quote(work.source.name)}…" text="" />
{/if}
