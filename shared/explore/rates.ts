import { sum } from 'd3-array';
import { wilsonInterval } from '../metrics/ratios';
import { gather, positionsWhere, valuesAt } from '../numerics/arrays/positions';
import { medianOf } from '../numerics/statistics/median';
import { effectiveCount, weighCodes } from '../numerics/statistics/weighted';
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

export function observedRates({ rows, labels, classes, weights }: Dataset, column: Column): BandRates[] {
  const most = isNumeric(column)
    ? Math.max(3, Math.min(MOST_BANDS.number, Math.floor(rows.length / FEWEST_IN_BAND)))
    : MOST_BANDS.levels;
  const { names, bandOf } = bandsOf(column, rows, most);
  return names.map((name, band) => {
    const own = positionsWhere(rows.length, (at) => bandOf[at] === band);
    const values = isNumeric(column) && valuesAt(column.values, gather(rows, own));
    const ownWeights = weights && valuesAt(weights, own);
    const totals = weighCodes(gather(labels, own), classes.length, ownWeights);
    const effective = ownWeights ? effectiveCount(ownWeights) : own.length;
    const rates = totals.map((total) => total / sum(totals));
    return {
      name,
      rows: own.length,
      median: values && !Number.isNaN(values[0]) ? medianOf(values) : null,
      classes: rates.map((rate) => ({ rate, interval: wilsonInterval(rate * effective, effective) })),
    };
  });
}
