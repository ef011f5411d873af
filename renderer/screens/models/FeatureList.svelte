<script lang="ts">
  import { formatCount } from '@shared/core/format';
  import { describedName, type ColumnSummary } from '@shared/present/table-summary';
  import FittedName from '../../components/FittedName.svelte';

  const SEARCH_FROM = 12;
  const MOST_LISTED = 200;

  interface Props {
    candidates: ColumnSummary[];
    features: string[];
    onchange: (features: string[]) => void;
  }

  const { candidates, features, onchange }: Props = $props();
  let search = $state('');

  const names = $derived(candidates.map(({ name }) => name));
  const ticked = $derived(new Set(features));
  const found = $derived(
    candidates.filter((column) => describedName(column).toLowerCase().includes(search.trim().toLowerCase())),
  );

  function tick(columns: { name: string }[], on: boolean): void {
    const changed = new Set(columns.map(({ name }) => name));
    onchange(names.filter((name) => (changed.has(name) ? on : ticked.has(name))));
  }
</script>

<div class="stack tight" role="group" aria-label="Features">
  <div class="row">
    <span class="label">Features</span>
    <span class="help grow">{formatCount(features.length)} of {formatCount(candidates.length)}</span>
    <button
      class="link"
      title="Tick all but IDs, texts and dates"
      onclick={() =>
        tick(
          found.filter(({ leftOut }) => !leftOut),
          true,
        )}
    >
      All
    </button>
    <button class="link" onclick={() => tick(found, false)}>None</button>
  </div>
  {#if candidates.length >= SEARCH_FROM}
    <input type="search" placeholder="Find a column" aria-label="Find a column" bind:value={search} />
  {/if}
  <div class="list">
    {#each found.slice(0, MOST_LISTED) as column (column.name)}
      {const remark = $derived(column.leftOut ?? column.description)}
      <label class="row" title={describedName(column)}>
        <input
          type="checkbox"
          checked={ticked.has(column.name)}
          onchange={(event) => tick([column], event.currentTarget.checked)}
        />
        <span class="grow">
          <span class="row">
            <FittedName name={column.name} among={names} />
            {#if !column.leftOut && column.kind !== 'number'}<span class="remark soft">
                {column.kind}
              </span>{/if}
          </span>
          {#if remark}<span class={['remark soft', column.leftOut ? 'flagged' : 'clip']}>{remark}</span>{/if}
        </span>
      </label>
    {:else}
      <p class="help">No column matches.</p>
    {/each}
    {#if found.length > MOST_LISTED}<p class="help">
        Search to reach the other {formatCount(found.length - MOST_LISTED)}.
      </p>{/if}
  </div>
</div>

<style>
  .list {
    max-height: max(204px, 42vh);
    margin: 0 -3px;
    padding: 0 3px;
    overflow-y: auto;
  }

  input[type='checkbox'] {
    flex: none;
    margin-top: 3px;
  }

  label {
    align-items: start;
    padding: 3px 0;
    cursor: pointer;
  }

  .remark {
    display: block;
    font-size: var(--text-xs);
  }

  .flagged {
    color: var(--caution);
  }
</style>
