<script lang="ts">
  import { quote } from '@shared/core/format';
  import type { TableSummary } from '@shared/present/table-summary';
  import Callout from '../../components/Callout.svelte';
  import StepDialog from '../data/StepDialog.svelte';

  const { table, target, refused }: { table: TableSummary; target: string; refused: boolean } = $props();
  let cutting = $state(false);
</script>

<Callout
  tone={refused ? 'danger' : 'caution'}
  message="{quote(target)} is a number with {refused
    ? 'too many values to be classes'
    : 'many values, and each counts as a class'}. Cut it at a value to predict whether a row is low or high, or choose another target."
>
  <button class="button" onclick={() => (cutting = true)}>Cut it into classes…</button>
</Callout>
{#if cutting}<StepDialog kind="cut" {table} only={target} onclose={() => (cutting = false)} />{/if}
