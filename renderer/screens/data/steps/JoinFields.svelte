<script lang="ts">
  import { untrack } from 'svelte';
  import type { TableFile } from '@shared/core/work/source';
  import type { PreparingStep, StepOf } from '@shared/core/work/step';
  import { joinedColumns } from '@shared/prepare/steps/join';
  import { matchColumns } from '@shared/table/matching';
  import Select from '../../../components/Select.svelte';
  import { nameOptions } from '../../../components/name-options';
  import FurtherFile from './FurtherFile.svelte';
  import type { StepFieldsProps } from './fields';

  type Keys = StepOf<'join'>['keys'];

  const { table, place, edited }: StepFieldsProps = $props();
  const was = untrack(() => (edited?.do === 'join' ? edited : null));
  const names = $derived(table.columns.map(({ name }) => name));
  let chosen = $state.raw(was?.keys);
  let further: { read: () => PreparingStep | string };

  /** The first name that both files have and that is not a key yet, or else their first columns. */
  function suggest(others: string[], keys: Keys): Keys[number] {
    const found = matchColumns(table.columns, others);
    const at = found.findIndex((other) => other !== undefined && !keys.some((key) => key.other === other));
    return { column: names[Math.max(0, at)], other: found[at] ?? others[0] };
  }

  function keysFor(others: string[]): Keys {
    return chosen?.every(({ other }) => others.includes(other)) ? chosen : [suggest(others, [])];
  }

  function stepFor(file: TableFile, others: string[]): PreparingStep {
    const keys = keysFor(others);
    return { do: 'join', file, keys, columns: joinedColumns(names, others, keys, file.source) };
  }

  export const read = (): PreparingStep | string => further.read();
</script>

<FurtherFile bind:this={further} first={was?.file} {place} {stepFor}>
  {#snippet children(others)}
    {const keys = $derived(keysFor(others))}
    <div class="keys">
      <span class="label">Key in the table</span><span></span><span class="label">Key in the file</span>
      {#each keys as key, at (at)}
        <Select
          aria-label="Key {at + 1} in the table"
          options={nameOptions(names)}
          value={key.column}
          onchange={(column) => (chosen = keys.with(at, { ...key, column }))}
        />
        <span class="soft">=</span>
        <Select
          aria-label="Key {at + 1} in the file"
          options={nameOptions(others)}
          value={key.other}
          onchange={(other) => (chosen = keys.with(at, { ...key, other }))}
        />
      {/each}
    </div>
    <div class="row">
      <button type="button" class="button" onclick={() => (chosen = [...keys, suggest(others, keys)])}>
        Add a key column
      </button>
      {#if keys.length > 1}<button type="button" class="button" onclick={() => (chosen = keys.slice(0, -1))}>
          Remove the last
        </button>{/if}
    </div>
  {/snippet}
</FurtherFile>

<style>
  .keys {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto minmax(0, 1fr);
    align-items: center;
    gap: var(--space-1) var(--space-2);
  }
</style>
