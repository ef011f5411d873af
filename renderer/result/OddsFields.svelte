<script lang="ts">
  import { shortNames } from '@shared/core/short-names';
  import { UNIT_SETTING, withUnit } from '@shared/core/work/units';
  import type { Model } from '@shared/core/work/work';
  import type { Effect } from '@shared/explain/odds/odds-ratios';
  import BaselineFields from '../components/BaselineFields.svelte';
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
  const categories = $derived(
    effects.flatMap(({ sides }) =>
      sides.flatMap((side) => (side.is === 'level' && side.baseline !== null ? side.feature : [])),
    ),
  );
  let open = $state<'units' | 'baselines'>();
</script>

{#snippet opener(what: 'units' | 'baselines')}
  <button
    class="link"
    aria-expanded={open === what}
    onclick={() => (open = open === what ? undefined : what)}
  >
    Set the {what}…
  </button>
{/snippet}

<div class="openers row">
  {#if numbers.size > 0}{@render opener('units')}{/if}
  {#if categories.length > 0}{@render opener('baselines')}{/if}
</div>
{#if open === 'units'}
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
{:else if open === 'baselines'}
  <div class="fields" role="group" aria-label="Baselines"><BaselineFields features={categories} /></div>
{/if}

<style>
  .openers {
    gap: var(--space-4);
  }
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
    gap: var(--space-1) var(--space-4);
    overflow-wrap: anywhere;
  }
</style>
