<script lang="ts">
  import { hasOddsRatios } from '@shared/explain/odds/has-odds';
  import { coefficientGrid, describeCoefficients, describeOdds } from '@shared/present/coefficients';
  import { oddsFigure } from '@shared/present/odds/figure';
  import { oddsTable } from '@shared/present/odds/table';
  import { testsTable } from '@shared/present/odds/tests';
  import FigureCard from '../charts/FigureCard.svelte';
  import GridCard from '../components/GridCard.svelte';
  import Picker from '../components/Picker.svelte';
  import { nameOptions } from '../components/name-options';
  import { lasting } from '../state/lasting.svelte';
  import { query } from '../state/query.svelte';
  import OddsFields from './OddsFields.svelte';
  import type { TabProps } from './tabs';

  /** A longer list is shown a class at a time. */
  const MOST_TOGETHER = 100;

  const { model, result }: TabProps = $props();
  const { coefficients, selection } = $derived(result);
  const rows = $derived(coefficients?.rows ?? []);
  const classes = $derived([...new Set(rows.map((row) => row.class))]);
  const isSplit = $derived(classes.length > 1 && rows.length > MOST_TOGETHER && !coefficients?.ordered);
  let wanted = $state<string>();
  const shown = $derived(classes.find((name) => name === wanted) ?? classes[0]);
  const isListed = (row: { class: string }): boolean => !isSplit || row.class === shown;

  const hasOdds = $derived(hasOddsRatios(coefficients));
  const asked = query('listedOdds', () => (hasOdds ? { model: model.id } : null));
  const isBehind = lasting(() => !asked.valid);
  const odds = $derived(hasOdds ? asked.value : null);
  const effects = $derived(odds?.effects.filter(isListed) ?? []);
  const units = $derived(model.units ?? []);
</script>

{#if isSplit}
  <div class="row">
    <Picker
      label="Of class"
      options={nameOptions(classes)}
      value={shown}
      onchange={(name) => (wanted = name)}
    />
  </div>
{/if}
{#if odds && effects.length > 0}
  {const tests = $derived(testsTable(odds))}
  <div class={['stack', { outdated: isBehind.current }]} aria-busy={!asked.valid}>
    <FigureCard figure={oddsFigure(odds, units, effects)} height={140} />
    <GridCard {...oddsTable(odds, units, effects)} topic="odds-ratios">
      <OddsFields {model} {effects} />
    </GridCard>
    {#if tests.grid.rows.length > 0}<GridCard {...tests} />{:else}<p class="help">{tests.caption}</p>{/if}
  </div>
{:else if hasOdds && !odds}
  <p class="card soft" aria-busy="true">Working out the odds ratios…</p>
{/if}
{#if selection}<GridCard {...selection} />{/if}
{#if coefficients}
  <GridCard
    title="Coefficients"
    grid={coefficientGrid({ ...coefficients, rows: rows.filter(isListed) })}
    caption="{describeOdds(coefficients)} {describeCoefficients(coefficients, result)}"
  />
{/if}
