<script lang="ts">
  import { plural } from '@shared/core/format';
  import { place } from '../../state/place.svelte';
  import { predictFile } from '../../state/predicting';
  import { query } from '../../state/query.svelte';

  const blank = query('blankCount', () => ({}));
  const choices = $derived([
    { rows: null, label: 'One row', title: 'Predicts a row that you type.' },
    { rows: 'scored', label: 'The table’s rows', title: 'Lists the rows that the model was scored on.' },
    ...(blank.value
      ? [
          {
            rows: 'blank',
            label: 'Blank rows',
            title: `Predicts the table’s ${plural(blank.value, 'row')} with no outcome.`,
          } as const,
        ]
      : []),
  ] as const);

  async function chooseFile(): Promise<void> {
    const source = await window.sepal.call('chooseSource', 'table');
    if (source) await predictFile(source);
  }
</script>

<!-- Buttons and not radios, since the last opens a dialog each time. -->
<div role="group" aria-label="Rows to predict">
  {#each choices as { rows, label, title } (rows)}
    <button {title} aria-pressed={place.listed === rows} onclick={() => (place.listed = rows)}>
      {label}
    </button>
  {/each}
  <button
    aria-label="Predict a file…"
    title="Predicts the rows of another file."
    aria-pressed={place.listed !== null && typeof place.listed === 'object'}
    onclick={chooseFile}
  >
    A file…
  </button>
</div>

<style>
  div {
    display: flex;
    padding: 2px;
    border-radius: var(--radius);
    background: var(--sunken);
  }

  button {
    height: calc(var(--control) - 4px);
    padding: 0 var(--space-2);
    border-radius: 4px;
    color: var(--text-soft);
    font-weight: 500;
    white-space: nowrap;
  }

  button:hover,
  [aria-pressed='true'] {
    color: var(--text);
  }

  [aria-pressed='true'] {
    background: var(--surface);
  }
</style>
