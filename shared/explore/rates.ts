import { group, median, sum } from 'd3-array';
import { wilsonInterval } from '../metrics/ratios';
import { evenlySpread } from '../numerics/arrays/positions';
import { isNumeric, type Column } from '../table/table';
import type { Dataset } from '../task/dataset';
import { bandsOf } from './bands';

/** What share of one band's rows each class has. */
export interface BandRates {
  name: string;
  rows: number;
  /** The middle value of a number's band; null for a level, and for gaps. */
  median: number | null;
  classes: { rate: number; interval: [number, number] }[];
}

const MOST_BANDS = { number: 10, levels: 12 };
const FEWEST_IN_BAND = 30;
const MOST_FOR_MEDIANS = 10_000;

export function observedRates({ rows, labels, classes, weights }: Dataset, column: Column): BandRates[] {
  const most = isNumeric(column)
    ? Math.max(3, Math.min(MOST_BANDS.number, Math.floor(rows.length / FEWEST_IN_BAND)))
    : MOST_BANDS.levels;
  const { names, bandOf } = bandsOf(column, rows, most);
  const width = classes.length;
  const [counts, squares] = [new Int32Array(names.length), new Float64Array(names.length)];
  const totals = new Float64Array(names.length * width);
  for (let at = 0; at < rows.length; at++) {
    const weight = weights ? weights[at] : 1;
    counts[bandOf[at]]++;
    squares[bandOf[at]] += weight * weight;
    totals[bandOf[at] * width + labels[at]] += weight;
  }
  const sampled = group(evenlySpread(rows.length, MOST_FOR_MEDIANS), (at) => bandOf[at]);
  return names.map((name, band) => {
    const own = Array.from(totals.subarray(band * width, (band + 1) * width));
    // Kish's effective number of rows.
    const effective = sum(own) ** 2 / squares[band];
    const rates = own.map((total) => total / sum(own));
    const places = sampled.get(band) ?? [bandOf.indexOf(band)];
    return {
      name,
      rows: counts[band],
      median: isNumeric(column) ? (median(places, (at) => column.values[rows[at]]) ?? null) : null,
      classes: rates.map((rate) => ({ rate, interval: wilsonInterval(rate * effective, effective) })),
    };
  });
}
