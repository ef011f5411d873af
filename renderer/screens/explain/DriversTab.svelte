<script lang="ts">
  import type { Model } from '@shared/core/work/work';
  import HelpLink from '../../components/HelpLink.svelte';
  import DriverList from '../../result/DriverList.svelte';
  import { query } from '../../state/query.svelte';

  const { model }: { model: Model } = $props();
  const drivers = query('drivers', () => ({ model: model.id }));
</script>

<section class="card stack tight" aria-label="Drivers" aria-busy={!drivers.fresh}>
  <div class="row">
    <h3>What the predictions rest on</h3>
    <HelpLink topic="drivers" />
  </div>
  {#if drivers.valid && drivers.value}
    {const { rest, caption } = $derived(drivers.value)}
    <DriverList drivers={drivers.value.drivers} />
    {#if rest}<p>{rest}</p>{/if}
    <p class="help">{caption}</p>
  {:else}
    <p class="soft">Shuffling each feature in turn…</p>
  {/if}
</section>
