<script lang="ts">
  import { untrack } from 'svelte';
  import type { PreparingStep } from '@shared/core/work/step';
  import Field from '../../../components/Field.svelte';
  import LevelList from './LevelList.svelte';
  import type { StepFieldsProps } from './fields';

  const { place, column, edited }: StepFieldsProps = $props();
  const was = untrack(() => (edited?.do === 'merge' ? edited : null));
  let ticked = $state<string[]>(was?.levels ?? []);
  let into = $state(was?.into ?? '');
  let againstRest = $state(Boolean(was?.rest));

  export function read(): PreparingStep | string {
    if (ticked.length < (againstRest || into.trim() === was?.into ? 1 : 2))
      return 'Tick the levels to merge.';
    const rest = againstRest ? (was?.rest ?? 'the rest') : null;
    return {
      do: 'merge',
      column: column.name,
      levels: [...ticked],
      into: into.trim() || ticked.join(' + '),
      rest,
    };
  }
</script>

{#if column.labels}<LevelList step={place} column={column.name} levels={column.labels} bind:ticked />{/if}
<Field label="Name of the merged level">
  {#snippet children(id)}<input
      {id}
      type="text"
      placeholder={ticked.join(' + ')}
      bind:value={into}
    />{/snippet}
</Field>
<label class="row">
  <input type="checkbox" bind:checked={againstRest} />Merge all the others too, as “the rest”
</label>
