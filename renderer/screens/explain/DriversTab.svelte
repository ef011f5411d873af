<script lang="ts">
  import type { Model, Work } from '@shared/core/work/work';
  import HelpLink from '../../components/HelpLink.svelte';
  import DriverList from '../../result/DriverList.svelte';
  import { query } from '../../state/query.svelte';
  import ClassPicker, { explainedClass } from './ClassPicker.svelte';

  const { model, work }: { model: Model; work: Work } = $props();
  const drivers = query('drivers', () => ({ model: model.id, class: explainedClass(work.task.classes) }));
</script>

<section class="card stack tight" aria-label="Drivers" aria-busy={!drivers.fresh}>
  <div class="row wrap">
    <h3>What the predictions rest on</h3>
    <HelpLink topic="drivers" />
    <span class="grow"></span>
    <ClassPicker classes={work.task.classes} />
  </div>
  {#if drivers.valid && drivers.value}
    {const { unsure, rest, caption } = $derived(drivers.value)}
    {#if drivers.value.drivers.length === 0}
      <p>
        No single feature clearly drives this model.
        {#if unsure.length > 0}Features that can stand in for each other each look weak alone. These are the
          strongest.{/if}
      </p>
    {/if}
    <DriverList drivers={[...drivers.value.drivers, ...unsure]} />
    {#if rest}<p>{rest}</p>{/if}
    <p class="help">{caption}</p>
  {:else}
    <p class="soft">Shuffling each feature in turn…</p>
  {/if}
</section>
