<script lang="ts">
  import { HARD_ROWS_PAGE } from '@shared/present/hard-rows';
  import GridTable from '../../components/GridTable.svelte';
  import Pager from '../../components/Pager.svelte';
  import Scroller from '../../components/Scroller.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { lasting } from '../../state/lasting.svelte';
  import { query } from '../../state/query.svelte';
  import { resetBy } from '../../state/reset-by';
  import { session } from '../../state/session.svelte';

  const KINDS = { 'Models disagree': 'disagreed', 'All are wrong': 'allWrong' } as const;
  type Kind = keyof typeof KINDS;

  let kind = $state<Kind>('Models disagree');
  const listed = $derived(`${kind} ${session.doneKeys.join()}`);
  let start = $derived(resetBy(listed, 0));
  const page = query('hardRows', () => ({ which: KINDS[kind], start }));
  const isFaded = lasting(() => !page.fresh);
</script>

<div class="card stack">
  <div class="row wrap">
    <Segmented
      label="Which rows"
      options={Object.keys(KINDS) as Kind[]}
      value={kind}
      onchange={(next) => (kind = next)}
    />
    <p class="help">A tick is a right prediction. A row that every model gets wrong may be mislabelled.</p>
  </div>
  <div class={['stack', { outdated: isFaded.current }]} aria-busy={!page.fresh}>
    {#if page.value?.total === 0}
      <p>There are no such rows.</p>
    {:else if page.value}
      <Scroller label="Hard rows"><GridTable grid={page.value.grid} label={kind} /></Scroller>
      <Pager bind:start size={HARD_ROWS_PAGE} total={page.value.total} />
    {/if}
  </div>
</div>
