<script lang="ts">
  import { sum } from 'd3-array';
  import { formatCount, formatPercent, plural } from '@shared/core/format';
  import type { ConfusionRanges } from '@shared/explain/confusion-ranges';
  import type { Confusion } from '@shared/metrics/decision';
  import type { Cell } from '@shared/present/cell-rows';
  import Swatch from '../charts/Swatch.svelte';

  interface Props {
    classes: string[];
    confusion: Confusion;
    shares?: boolean;
    ranges?: ConfusionRanges | null;
    /** The predicted columns to show, for a matrix that continues over several tables. */
    columns?: number[];
    /** Its width in pixels, where that is known. */
    room?: number;
    onpick?: (cell: Cell) => void;
  }

  /** Past this many letters across, columns go by their class's number. */
  const ROOM_FOR_NAMES = 66;
  const LETTER = 6;
  const SWATCH = 25;

  const {
    classes,
    confusion,
    shares = false,
    ranges,
    columns: some,
    room = Infinity,
    onpick,
  }: Props = $props();
  const columns = $derived(some ?? [...confusion[0].keys()]);
  const longest = $derived(Math.max(...classes.map((name) => name.length)));
  // A name wraps between its words, so that each column is as wide as its longest.
  const words = $derived(classes.map((name) => Math.max(...name.split(' ').map(({ length }) => length))));
  const isTooWide = $derived(SWATCH + LETTER * (Math.max(...words) + sum(words)) > room);
  const numbered = $derived(longest > 3 && (isTooWide || longest * classes.length > ROOM_FOR_NAMES));
  const textOf = (count: number, total: number): string =>
    !shares ? formatCount(count) : total === 0 ? '–' : formatPercent(count / total);
  const nameOf = (column: number): string => classes.at(column) ?? 'Undecided';
</script>

<table aria-label="Confusion matrix">
  <thead>
    <tr>
      <td></td>
      <th class="side" colspan={columns.length} scope="colgroup">
        Predicted{numbered ? ', by class number' : ''}
      </th>
    </tr>
    <tr>
      <th class="side true" scope="col">True</th>
      {#each columns as column (column)}
        <th scope="col" title={nameOf(column)}>
          {numbered && column < classes.length ? column + 1 : nameOf(column)}
        </th>
      {/each}
    </tr>
  </thead>
  <tbody>
    {#each confusion as counts, truth (truth)}
      {const total = $derived(sum(counts))}
      <tr>
        <th class={['true', { long: longest > 14 }]} scope="row">
          <span class="row">
            <Swatch ink={{ class: classes[truth] }} />{numbered ? `${truth + 1}. ` : ''}<span class="grow">
              {classes[truth]}
            </span>
          </span>
        </th>
        {#each columns as predicted (predicted)}
          {const count = $derived(counts[predicted])}
          {const text = $derived(textOf(count, total))}
          {const range = $derived(ranges?.[truth]?.[predicted])}
          <td
            class={[
              'cell number',
              { right: predicted === truth, undecided: predicted === classes.length, zero: count === 0 },
            ]}
            style:--share={total === 0 ? 0 : count / total}
          >
            {#if onpick && count > 0}
              <button
                title="List the {plural(count, 'row')} of {classes[truth]}, predicted {nameOf(predicted)}"
                onclick={() => onpick({ truth, predicted })}
              >
                {text}
              </button>
            {:else}{text}{/if}{#if range && range[1] > 0}<small>
                {range.map((end) => textOf(end, total)).join('–')}
              </small>{/if}
          </td>
        {/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    border-collapse: separate;
    border-spacing: 2px;
  }

  tr {
    break-inside: avoid;
  }

  th {
    padding: 0 2px;
    font-size: 0.88em;
    font-weight: 500;
  }

  thead th {
    vertical-align: bottom;
  }

  .side {
    color: var(--text-soft);
    font-weight: 400;
  }

  .true {
    width: 1%;
    padding-right: 0.5em;
    text-align: left;
    white-space: nowrap;
  }

  .true.long {
    width: 28%;
    max-width: 14em;
    white-space: normal;
    overflow-wrap: break-word;
  }

  .true .row {
    gap: 0.4em;
  }

  .cell {
    --tint: var(--chart-negative);
    width: 10em;
    min-width: 2.2em;
    height: var(--cell-height, 2.7em);
    padding: 0 0.2em;
    border-radius: 4px;
    background: color-mix(in srgb, var(--tint) calc(14% + 30% * var(--share)), var(--surface));
    font-weight: 600;
    text-align: center;
  }

  .right {
    --tint: var(--accent);
  }

  .undecided {
    --tint: var(--chart-muted);
  }

  .zero {
    background: var(--page);
    color: var(--text-soft);
    font-weight: 400;
  }

  small {
    display: block;
    font-size: 0.8em;
    font-weight: 400;
    line-height: 1.1;
    white-space: nowrap;
  }

  .cell:has(button) {
    position: relative;
  }

  button::after {
    position: absolute;
    inset: 0;
    border-radius: 4px;
    content: '';
  }

  button:hover::after {
    box-shadow: inset 0 0 0 2px var(--tint);
  }
</style>
