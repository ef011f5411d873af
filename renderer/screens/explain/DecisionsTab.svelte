<script lang="ts">
  import type { CutoffRule } from '@shared/core/work/task';
  import type { Model, Work } from '@shared/core/work/work';

  import { formatCutoff } from '@shared/metrics/cutoff';
  import Empty from '../../components/Empty.svelte';
  import { chooseWay } from '../../result/decision-settings';
  import DecisionFields from '../../result/DecisionFields.svelte';
  import { show } from '../../state/place.svelte';
  import { query } from '../../state/query.svelte';
  import { session } from '../../state/session.svelte';
  import DecisionsPanel from './DecisionsPanel.svelte';

  const { model, work }: { model: Model; work: Work } = $props();
  const { task } = $derived(work);
  const hasTwo = $derived(task.classes.length === 2);
  const decisions = query('decisions', () => (hasTwo ? { model: model.id } : null));
  let pending = $state<CutoffRule['by'] | null>(null);
</script>

<section class="stack" aria-label="Decisions" aria-busy={hasTwo && !decisions.fresh}>
  {#if !hasTwo}
    <Empty
      title="A decision needs two classes"
      text="To act or not is a choice between two. On the Data screen, merge the target’s other levels into one; or on the Models screen, tick only two classes."
    >
      <button class="button" onclick={() => show('data')}>Go to the data</button>
    </Empty>
  {:else if decisions.value}
    {const { view, cutoff, numbers } = $derived(decisions.value)}
    <DecisionsPanel {view}>
      <DecisionFields
        {task}
        positive={session.status?.task.positive ?? null}
        rows={numbers.rows}
        bind:pending
      />
      {#if !pending && task.cutoffRule}
        <p class="help">Predictions and the report use a cut-off of {formatCutoff(cutoff)}.</p>
      {:else if !pending}
        <div class="row wrap">
          <button class="button" onclick={() => (pending = chooseWay('values'))}>
            Say what acting is worth
          </button>
          <button class="button" onclick={() => (pending = chooseWay('budget'))}>Set a budget of rows</button>
        </div>
      {/if}
    </DecisionsPanel>
  {:else}
    <p class="soft">Ranking the rows…</p>
  {/if}
</section>
