<script lang="ts">
  import GridTable from '../components/GridTable.svelte';
  import Picker from '../components/Picker.svelte';
  import Scroller from '../components/Scroller.svelte';
  import { coefficientGrid, describeCoefficients, describeOdds } from '@shared/present/coefficients';
  import type { TabProps } from './tabs';

  /** A longer list is shown a class at a time. */
  const MOST_TOGETHER = 100;

  const { result }: TabProps = $props();
  const rows = $derived(result.coefficients?.rows ?? []);
  const classes = $derived([...new Set(rows.map((row) => row.class))]);
  const isSplit = $derived(classes.length > 1 && rows.length > MOST_TOGETHER);
  let wanted = $state<string>();
  const shown = $derived(classes.find((name) => name === wanted) ?? classes[0]);
  const listed = $derived(isSplit ? rows.filter((row) => row.class === shown) : rows);
</script>

{#if result.coefficients}
  <div class="card stack">
    <div class="stack tight">
      <div class="row">
        <h3 class="grow">Coefficients</h3>
        {#if isSplit}<Picker
            label="Of class"
            options={classes.map((name) => ({ value: name, label: name }))}
            value={shown}
            onchange={(name) => (wanted = name)}
          />{/if}
      </div>
      <p>{describeOdds(result.coefficients)}</p>
      <p class="help">{describeCoefficients(result.coefficients, result)}</p>
    </div>
    <Scroller label="Coefficients">
      <GridTable grid={coefficientGrid({ ...result.coefficients, rows: listed })} label="Coefficients" />
    </Scroller>
  </div>
{/if}
