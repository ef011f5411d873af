<script lang="ts">
  import { quote } from '@shared/format';
  import type { NumberSetting } from '@shared/models/settings';
  import type { DecisionRule } from '@shared/task/task';
  import NumberField from '../components/NumberField.svelte';
  import { session } from '../state/session.svelte';

  const PROBABILITY = {
    type: 'number',
    min: 0,
    max: 1,
    slider: { min: 0, max: 1, linearStep: 0.01 },
  } as const;
  const THRESHOLD: NumberSetting = {
    ...PROBABILITY,
    label: 'Threshold',
    help: 'A row stays undecided unless its likeliest class is above this probability.',
    default: null,
    placeholder: 'off',
  };

  const { rule, positive }: { rule: DecisionRule; positive: string | null } = $props();
</script>

<div class="stack tight">
  {#if positive !== null}
    <NumberField
      terse
      setting={{
        ...PROBABILITY,
        label: 'Cut-off',
        help: `Predict ${quote(positive)} above this probability.`,
        default: 0.5,
      }}
      value={rule.cutoff}
      onchange={(cutoff, gesture) => session.editTask({ cutoff: cutoff ?? 0.5 }, gesture)}
    />
  {/if}
  <NumberField
    terse
    setting={THRESHOLD}
    value={rule.threshold}
    onchange={(threshold, gesture) => session.editTask({ threshold: threshold || null }, gesture)}
  />
</div>

<style>
  div {
    --box-width: 52px;
    --control: 24px;
    max-width: 460px;
  }

  div :global(.label) {
    width: 60px;
  }
</style>
