<script lang="ts">
  import { formatCount, plural } from '@shared/core/format';
  import type { Levels } from '@shared/present/table-summary';
  import { query } from '../../../state/query.svelte';

  const SEARCH_FROM = 12;

  let {
    step,
    column,
    levels,
    ticked = $bindable(),
  }: { step: number; column: string; levels: Levels; ticked: string[] } = $props();
  let search = $state('');
  const answer = query('levels', () => (search.trim() ? { step, column, search } : null));
  const { distinct, commonest } = $derived((search.trim() ? answer.value : null) ?? levels);
  const isSearchable = $derived(levels.distinct >= SEARCH_FROM);
  const tally = $derived(
    distinct > commonest.length
      ? `The ${commonest.length} commonest of ${plural(distinct, 'level')}. Search to reach the others.`
      : `${plural(distinct, 'level')} found.`,
  );
  // A ticked level stays in sight while others are searched for.
  const listed: { name: string; count?: number }[] = $derived([
    ...ticked.filter((name) => !commonest.some((level) => level.name === name)).map((name) => ({ name })),
    ...commonest,
  ]);

  function tick(name: string, on: boolean): void {
    ticked = on ? [...ticked, name] : ticked.filter((other) => other !== name);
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
        <input
          type="checkbox"
          bind:checked={() => ticked.includes(level.name), (on) => tick(level.name, on)}
        />
        <span class="clip">{level.name}</span>
        {#if level.count !== undefined}<span class="soft">({formatCount(level.count)})</span>{/if}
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
