<script lang="ts">
  import { shortNames } from '@shared/core/short-names';
  import { UNIT_SETTING, withUnit } from '@shared/core/work/units';
  import type { Model } from '@shared/core/work/work';
  import type { Effect } from '@shared/explain/odds/odds-ratios';
  import NumberField from '../components/NumberField.svelte';
  import { editModel } from '../state/models';

  const LONGEST_NAME = 30;

  const { model, effects }: { model: Model; effects: Effect[] } = $props();
  const units = $derived(model.units ?? []);
  const numbers = $derived(
    new Map(
      effects.flatMap(({ sides }) =>
        sides.flatMap((side) => (side.is === 'number' ? [[side.feature, side]] : [])),
      ),
    ),
  );
  const names = $derived(shortNames([...numbers.keys()], LONGEST_NAME));
  let open = $state(false);
</script>

{#if numbers.size > 0}
  <div><button class="link" aria-expanded={open} onclick={() => (open = !open)}>Set the units…</button></div>
  {#if open}
    <div class="fields" role="group" aria-label="Units">
      {#each numbers.values() as { feature, unit }, at (feature)}
        <NumberField
          terse
          setting={{ ...UNIT_SETTING, label: `${names[at]}, per`, placeholder: String(unit) }}
          value={units.find((own) => own.feature === feature)?.per ?? null}
          onchange={(per) => editModel(model.id, { units: withUnit(units, feature, per) })}
        />
      {/each}
    </div>
  {/if}
{/if}

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
    gap: var(--space-1) var(--space-4);
    overflow-wrap: anywhere;
  }
</style>
