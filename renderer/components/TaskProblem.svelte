<script lang="ts">
  import type { Warning } from '@shared/core/problem';
  import { show } from '../state/place.svelte';
  import Empty from './Empty.svelte';

  const { problem }: { problem: Warning } = $props();
</script>

<Empty title="The task needs attention" text={problem.message}>
  <button class="button primary" onclick={() => show('models')}>Change the task</button>
</Empty>
