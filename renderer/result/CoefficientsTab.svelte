<script lang="ts">
  import GridTable from '../components/GridTable.svelte';
  import Scroller from '../components/Scroller.svelte';
  import { coefficientGrid, describeCoefficients, describeOdds } from '@shared/views/coefficients';
  import type { TabProps } from './tabs';

  const { result }: TabProps = $props();
</script>

{#if result.coefficients}
  <div class="card stack">
    <div class="stack tight">
      <h3>Coefficients</h3>
      <p>{describeOdds(result.coefficients)}</p>
      <p class="help">{describeCoefficients(result.coefficients, result)}</p>
    </div>
    <Scroller label="Coefficients">
      <GridTable grid={coefficientGrid(result.coefficients)} label="Coefficients" />
    </Scroller>
  </div>
{/if}
