<script lang="ts">
  import CircleHelp from '@lucide/svelte/icons/circle-question-mark';
  import type { ManualTopic } from '@shared/queries/protocol';

  const { topic }: { topic: ManualTopic } = $props();
  const label = $derived(`How to read ${topic.replaceAll('-', ' ')}`);
</script>

<button
  class="icon-button"
  aria-label={label}
  title={label}
  onclick={() => window.sepal.call('showManual', topic)}
>
  <CircleHelp size={14} />
</button>

<style>
  button {
    --control: 24px;
    margin-block: -3px;
  }
</style>
