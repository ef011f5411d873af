<script lang="ts">
  import { formatCount } from '@shared/core/format';
  import { describedName, type ColumnSummary } from '@shared/present/table-summary';

  const SEARCH_FROM = 12;
  const MOST_LISTED = 200;

  interface Props {
    candidates: ColumnSummary[];
    features: string[];
    onchange: (features: string[]) => void;
  }

  const { candidates, features, onchange }: Props = $props();
  let search = $state('');

  const ticked = $derived(new Set(features));
  const found = $derived(
    candidates.filter((column) => describedName(column).toLowerCase().includes(search.trim().toLowerCase())),
  );

  function tick(columns: { name: string }[], on: boolean): void {
    const changed = new Set(columns.map(({ name }) => name));
    onchange(
      candidates.map(({ name }) => name).filter((name) => (changed.has(name) ? on : ticked.has(name))),
    );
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
      <label class="row" title={describedName(column)}>
        <input
          type="checkbox"
          checked={ticked.has(column.name)}
          onchange={(event) => tick([column], event.currentTarget.checked)}
        />
        <span class="clip grow">{column.name} <span class="soft">{column.description}</span></span>
        <span class={['why soft', { flagged: column.leftOut }]}>
          {column.leftOut ?? (column.kind === 'number' ? '' : column.kind)}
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
    max-height: 204px;
    margin: 0 -3px;
    padding: 0 3px;
    overflow-y: auto;
  }

  label {
    min-height: 24px;
    cursor: pointer;
  }

  .why {
    max-width: 55%;
    font-size: var(--text-xs);
    text-align: right;
  }

  .flagged {
    color: var(--caution);
  }
</style>
