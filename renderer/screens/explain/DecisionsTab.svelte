<script lang="ts">
  import type { Model, Work } from '@shared/core/work/work';
  import { shownCutoff } from '@shared/present/cutoff';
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
    {const { view, cutoff } = $derived(decisions.value)}
    <DecisionsPanel {view}>
      <DecisionFields {task} positive={session.status?.task.positive ?? null} />
      {#if task.cutoffRule?.by === 'values'}
        <p class="help">
          A cost is negative. An offer that costs 20, and keeps 3 in 10 leavers who are worth 400 each, is
          worth 100 on a leaver and -20 on anyone else.
        </p>
      {:else if !task.cutoffRule}
        <p><button class="button" onclick={() => chooseWay('values')}>Say what acting is worth</button></p>
      {/if}
      {#if task.cutoffRule}
        <p class="help">Predictions and the report act above a probability of {shownCutoff(cutoff, true)}.</p>
      {/if}
    </DecisionsPanel>
  {:else}
    <p class="soft">Ranking the rows…</p>
  {/if}
</section>
