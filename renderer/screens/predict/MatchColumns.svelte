<script lang="ts">
  import { quote } from '@shared/core/format';
  import { nameOptions } from '../../components/name-options';
  import Picker from '../../components/Picker.svelte';

  /** Asks what a file calls the columns that it seems to lack. */
  interface Props {
    absent: string[];
    spare: string[];
    onmatch: (pair: { column: string; name: string }) => void;
  }

  /** A file that lacks more is hardly the right one. Each answer brings up the next. */
  const MOST_ASKED = 5;

  const { absent, spare, onmatch }: Props = $props();
  const options = $derived([{ value: '', label: 'Choose a column…' }, ...nameOptions(spare)]);
</script>

{#if spare.length > 0}
  {#each absent.slice(0, MOST_ASKED) as name (name)}
    <Picker
      label="In this file, {quote(name)} is called"
      {options}
      value=""
      onchange={(column) => onmatch({ column, name })}
    />
  {/each}
{/if}
