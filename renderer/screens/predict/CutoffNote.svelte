<script lang="ts">
  import { quote } from '@shared/core/format';
  import { formatCutoff } from '@shared/metrics/cutoff';
  import { session } from '../../state/session.svelte';

  const { model }: { model: string } = $props();
  const fit = $derived(session.stateOf(model));
  const positive = $derived(session.status?.task.positive);
</script>

{#if fit?.is === 'done' && positive && fit.cutoff !== 0.5}
  <p class="help">The cut-off for {quote(positive)} is {formatCutoff(fit.cutoff)}.</p>
{/if}
