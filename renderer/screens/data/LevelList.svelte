<script lang="ts">
  import { formatCount, plural } from '@shared/core/format';
  import type { LevelCount, Levels } from '@shared/present/table-summary';
  import { query } from '../../state/query.svelte';

  const SEARCH_FROM = 12;

  let {
    column,
    levels,
    ticked = $bindable(),
  }: { column: string; levels: Levels; ticked: LevelCount[] } = $props();
  let search = $state('');
  const answer = query('levels', () => (search.trim() ? { column, search } : null));
  const { distinct, commonest } = $derived((search.trim() ? answer.value : null) ?? levels);
  const isSearchable = $derived(levels.distinct >= SEARCH_FROM);
  const tally = $derived(
    distinct > commonest.length
      ? `The ${commonest.length} commonest of ${plural(distinct, 'level')}. Search to reach the others.`
      : `${plural(distinct, 'level')} found.`,
  );
  const holds = (list: LevelCount[], level: LevelCount): boolean =>
    list.some(({ name }) => name === level.name);
  // A ticked level stays in sight while others are searched for.
  const listed = $derived([...ticked.filter((level) => !holds(commonest, level)), ...commonest]);

  function tick(level: LevelCount, on: boolean): void {
    ticked = on ? [...ticked, level] : ticked.filter(({ name }) => name !== level.name);
  }
</script>

<div class="stack tight" role="group" aria-label="Levels">
  {#if isSearchable}
    <input
      type="search"
      placeholder="Find a level"
      aria-label="Find a level"
      bind:value={search}
      onkeydown={(event) => event.key === 'Enter' && event.preventDefault()}
    />
  {/if}
  <div class={['list stack tight', { searchable: isSearchable }]}>
    {#each listed as level (level.name)}
      <label class="row" title={level.name}>
        <input type="checkbox" bind:checked={() => holds(ticked, level), (on) => tick(level, on)} />
        <span class="clip">{level.name}</span><span class="soft">({formatCount(level.count)})</span>
      </label>
    {/each}
  </div>
  {#if isSearchable}<p class="help" aria-live="polite">{tally}</p>{/if}
</div>

<style>
  .list {
    max-height: 176px;
    margin: 0 -3px;
    padding: 3px;
    overflow-y: auto;
  }

  /* The dialog keeps its size while a search narrows the list. */
  .searchable {
    height: 176px;
  }
</style>
