<script lang="ts">
  import { quote } from '@shared/core/format';
  import { taskSchema, type CutoffRule, type OutcomeValues } from '@shared/core/work/task';
  import NumberField from '../components/NumberField.svelte';
  import { session } from '../state/session.svelte';
  import AmountBox from './AmountBox.svelte';
  import { recallSetting } from './decision-settings';

  const { rule, positive }: { rule: CutoffRule; positive: string } = $props();
  let fault: string | null = $derived.by(() => (void rule, null));

  function change(key: string, amount: number | null, gesture: string | null = null): boolean {
    const parsed = taskSchema.shape.cutoffRule.safeParse({ ...rule, [key]: amount });
    fault = parsed.error?.issues[0].message ?? null;
    if (parsed.success) session.editTask({ cutoffRule: parsed.data }, gesture);
    return parsed.success;
  }
</script>

{#snippet box(label: string, key: string, value: number)}
  <AmountBox {label} {value} onchange={(amount) => change(key, amount)} />
{/snippet}

{#snippet worth(label: string, key: keyof OutcomeValues, values: OutcomeValues)}
  {@render box(`Value of ${label}`, key, values[key])}
{/snippet}

{#if rule.by === 'values'}
  <div class="values">
    <span class="label">Worth of one row</span><span class="label end">Act</span><span class="label end">
      Do not act
    </span>
    <span class="clip">It is {quote(positive)}</span>
    {@render worth('a find', 'truePositive', rule)}
    {@render worth('a miss', 'falseNegative', rule)}
    <span>It is not</span>
    {@render worth('a false alarm', 'falsePositive', rule)}
    {@render worth('any other row', 'trueNegative', rule)}
  </div>
{:else if rule.by === 'budget'}
  <div class="row wrap">
    Act on {@render box('Rows to act on', 'rows', rule.rows)} rows out of
    {@render box('Out of', 'outOf', rule.outOf)}
  </div>
{:else if rule.by === 'costs'}
  <div class="row wrap">
    A miss costs {@render box('Cost of a miss', 'miss', rule.miss)} and a false alarm
    {@render box('Cost of a false alarm', 'alarm', rule.alarm)}
  </div>
{:else}
  <NumberField
    terse
    setting={recallSetting(positive)}
    value={Number((100 * rule.recall).toPrecision(10))}
    onchange={(percent, gesture) => percent && change('recall', percent / 100, gesture)}
  />
{/if}
{#if fault}<p class="help fault" role="alert">{fault}</p>{/if}

<style>
  .values {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto auto;
    align-items: center;
    gap: var(--space-1) var(--space-2);
  }

  .end {
    text-align: right;
  }
</style>
