<script lang="ts">
  import { untrack } from 'svelte';
  import { plural, quote } from '@shared/core/format';
  import type { PreparingStep } from '@shared/core/work/step';
  import { bandLevels, MOST_BANDS } from '@shared/prepare/steps/bands';
  import Field from '../../../components/Field.svelte';
  import Segmented from '../../../components/Segmented.svelte';
  import { ask, query } from '../../../state/query.svelte';
  import { readNumbers, type StepFieldsProps } from './fields';

  const { place, column, edited }: StepFieldsProps = $props();
  const was = untrack(() => (edited?.do === 'bands' ? edited : null));
  const WAYS = ['Equal numbers of rows', 'At typed values'] as const;
  const BAND_COUNT = `Type a whole number of bands from 2 to ${MOST_BANDS}.`;

  let way = $state<(typeof WAYS)[number]>(WAYS[was ? 1 : 0]);
  let count = $state('4');
  let typed = $state(was?.cuts.join(', ') ?? '');
  let name = $state(was?.name ?? '');
  const suggestedName = $derived(`${column.name} band`);

  /** The cuts, or the number of bands, or what is wrong with what was typed. */
  const wanted = $derived.by(() => {
    if (way === WAYS[0])
      return /^\s*\d+\s*$/.test(count) && +count >= 2 && +count <= MOST_BANDS ? +count : BAND_COUNT;
    const cuts = readNumbers(typed.split(typed.includes(';') ? ';' : /[\s,]/), 'Type the values to cut at.');
    if (typeof cuts === 'string' || !cuts.some((cut, at) => cut <= cuts[at - 1])) return cuts;
    return 'Type the cuts in rising order, without separators of thousands.';
  });
  const question = $derived(
    typeof wanted === 'string' ? null : { step: place, column: column.name, cuts: wanted },
  );
  const preview = query('bandsPreview', () => question);
  const shown = $derived(question && preview.value?.cuts.length ? preview.value : null);

  function choose(next: typeof way): void {
    if (next === WAYS[1] && shown) typed = shown.cuts.join(', ');
    way = next;
  }

  export async function read(): Promise<PreparingStep | string> {
    if (!question) return String(wanted);
    const cuts = (await ask('bandsPreview', question)).value?.cuts;
    if (!cuts?.length) return `${quote(column.name)} has too few different values for bands.`;
    return { do: 'bands', column: column.name, name: name.trim() || suggestedName, cuts };
  }
</script>

<div class="beside">
  <div class="stack">
    <div><Segmented label="Where to cut" options={WAYS} value={way} onchange={choose} /></div>
    {#if way === WAYS[0]}
      <Field label="Number of bands" help="Tied values stay in one band, so there may be fewer.">
        {#snippet children(id)}<input {id} type="text" inputmode="numeric" bind:value={count} />{/snippet}
      </Field>
    {:else}
      <Field label="Cuts" help="Each value starts a new band.">
        {#snippet children(id)}<input
            {id}
            type="text"
            placeholder="25, 40, 65"
            bind:value={typed}
          />{/snippet}
      </Field>
    {/if}
    <Field label="Name of the new column">
      {#snippet children(id)}<input
          {id}
          type="text"
          placeholder={suggestedName}
          bind:value={name}
        />{/snippet}
    </Field>
  </div>
  <div class="bands">
    {#if shown}
      <ul aria-label="Bands">
        {#each bandLevels(shown.cuts) as level, band (level)}
          <li class="row">
            <span class="grow clip">{level}</span><span class="soft number">
              {plural(shown.counts[band], 'row')}
            </span>
          </li>
        {/each}
      </ul>
    {:else if typeof wanted === 'string'}
      <p class="help">{wanted}</p>
    {/if}
  </div>
</div>

<style>
  .beside {
    display: grid;
    grid-template-columns: 3fr 2fr;
    gap: var(--space-4);
  }

  /* As tall as the fields beside it, however many bands there are. */
  .bands {
    contain: size;
    padding: var(--space-2) var(--space-3);
    overflow-y: auto;
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: var(--text-sm);
  }
</style>
