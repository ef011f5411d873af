<script lang="ts">
  import { TEST_CAPTION, testGrid } from '@shared/present/monitor/test-view';
  import type { NewRows } from '@shared/queries/schemas/engine';
  import Callout from '../../components/Callout.svelte';
  import GridCard from '../../components/GridCard.svelte';
  import { removeTestTable, showTestTable } from '../../state/predicting';
  import { query } from '../../state/query.svelte';

  const { test }: { test: NewRows } = $props();
  const scores = query('testScores', () => ({}));
  const entries = $derived(scores.valid ? scores.value : null);
  const doubts = $derived(
    new Set(
      entries?.flatMap(({ view }, at) => {
        if (!view.ok) return view.problem.message;
        return at > 0 ? [] : view.value.warnings.filter(({ note }) => !note).map(({ message }) => message);
      }),
    ),
  );
</script>

<section class="stack" aria-label="Test table" aria-busy={!scores.fresh}>
  {#if entries}
    <GridCard title="Scores on {test.source.name}" grid={testGrid(entries)} caption={TEST_CAPTION}>
      <div class="row">
        <button class="button" onclick={() => showTestTable(test)}>See the chosen model’s scores</button>
        <button class="button" onclick={removeTestTable}>Remove the test table</button>
      </div>
    </GridCard>
    {#each doubts as message (message)}<Callout tone="caution" {message} />{/each}
  {:else}
    <p class="soft">Scoring each model on {test.source.name}…</p>
  {/if}
</section>
