<script lang="ts">
  import NumberField from '../components/NumberField.svelte';
  import { session } from '../state/session.svelte';
  import { cutoffSetting, THRESHOLD_SETTING } from './decision-settings';

  const {
    cutoff,
    threshold,
    positive,
  }: { cutoff: number; threshold: number | null; positive: string | null } = $props();
</script>

<div class="stack tight">
  {#if positive !== null}
    <NumberField
      terse
      setting={cutoffSetting(positive)}
      value={cutoff}
      onchange={(next, gesture) => session.editTask({ cutoff: next ?? 0.5, cutoffRule: null }, gesture)}
    />
  {/if}
  <NumberField
    terse
    setting={THRESHOLD_SETTING}
    value={threshold}
    onchange={(next, gesture) => session.editTask({ threshold: next || null }, gesture)}
  />
</div>

<style>
  div {
    --box-width: 62px;
    --control: 24px;
    max-width: 460px;
  }

  div :global(.label) {
    width: 60px;
  }
</style>
