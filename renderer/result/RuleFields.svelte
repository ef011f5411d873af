<script lang="ts">
  import { untrack } from 'svelte';
  import { quote } from '@shared/core/format';
  import { taskSchema, type CutoffRule } from '@shared/core/work/task';
  import NumberField from '../components/NumberField.svelte';

  import { resetBy } from '../state/reset-by';
  import { session } from '../state/session.svelte';
  import AmountBox from './AmountBox.svelte';
  import { knownAmounts, recallSetting } from './decision-settings';
  import { amountsOf, ruleFrom, type Amounts } from './rule-amounts';

  interface Props {
    by: CutoffRule['by'];
    /** The task's rule, which is of another kind until this one has all its numbers. */
    applied: CutoffRule | null;
    positive: string;
    /** What a budget is out of, to begin with. */
    rows: number;
    onapply: () => void;
  }

  const { by, applied, positive, rows, onapply }: Props = $props();
  const held = $derived(applied?.by === by ? applied : null);
  let amounts: Amounts = $derived(
    held ? amountsOf(held) : untrack(() => ({ outOf: rows, ...knownAmounts(by) })),
  );
  let fault: string | null = $derived(resetBy(held, null));
  let showsValues = $state(untrack(() => amounts.truePositive !== undefined));

  function change(key: keyof Amounts, amount: number | undefined, gesture: string | null = null): void {
    if (Number.isNaN(amount)) {
      fault = 'That must be a number.';
      return;
    }
    amounts = { ...amounts, [key]: amount };
    const { data, error } = taskSchema.shape.cutoffRule.safeParse(ruleFrom(by, amounts));
    fault = error?.issues[0].message ?? null;
    // Half of a budget's values would otherwise be wiped by the rule that has none of them.
    if (!data || JSON.stringify(data) === JSON.stringify(held)) return;
    session.editTask({ cutoffRule: data, threshold: held ? session.work.task.threshold : null }, gesture);
    onapply();
  }
</script>

{#snippet box(label: string, key: keyof Amounts, placeholder = '')}
  <AmountBox {label} {placeholder} value={amounts[key]} onchange={(amount) => change(key, amount)} />
{/snippet}

{#snippet values()}
  <div class="values">
    <span class="label">Worth of one row</span><span class="label end">Act</span><span class="label end">
      Do not act
    </span>
    <span class="clip">It is {quote(positive)}</span>
    {@render box('Value of a find', 'truePositive')}
    {@render box('Value of a miss', 'falseNegative', '0')}
    <span>It is not</span>
    {@render box('Value of a false alarm', 'falsePositive')}
    {@render box('Value of any other row', 'trueNegative', '0')}
  </div>
  {#if by === 'values' ? !held : amounts.falsePositive === undefined}
    <p class="help">
      Under Act, type what a find brings less what acting costs, and below it that cost as a negative number.
    </p>
  {/if}
{/snippet}

{#if by === 'values'}
  {@render values()}
{:else if by === 'budget'}
  <div class="row wrap">
    Act on {@render box('Rows to act on', 'rows')} of the
    {@render box('Rows to choose from', 'outOf')} rows to choose from
  </div>
  {#if !held}<p class="help">
      If you will choose from a new file, type its number of rows in the second box.
    </p>{/if}
  {#if showsValues}
    {@render values()}
  {:else}
    <p><button class="link" onclick={() => (showsValues = true)}>Say what acting is worth</button></p>
  {/if}
{:else if by === 'costs'}
  <div class="row wrap">
    A miss costs {@render box('Cost of a miss', 'miss')} and a false alarm
    {@render box('Cost of a false alarm', 'alarm')}
  </div>
{:else}
  <NumberField
    terse
    setting={recallSetting(positive)}
    value={Number((100 * (amounts.recall ?? 0)).toPrecision(10))}
    onchange={(percent, gesture) => percent && change('recall', percent / 100, gesture)}
  />
{/if}
{#if fault}
  <p class="help fault" role="alert">{fault}</p>
{:else if !ruleFrom(by, amounts)}
  <p class="help">Nothing changes until you have typed your own numbers.</p>
{/if}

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
