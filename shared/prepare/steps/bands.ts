import { bisectLeft, bisectRight, range } from 'd3-array';
import { formatList, quote } from '../../core/format';
import type { StepOf } from '../../core/work/step';
import { sharedInt32 } from '../../numerics/arrays/shared-arrays';
import { sortedPresent } from '../../numerics/statistics/sorted';
import { classesOf } from '../../table/classes';
import { addColumn, columnForStep, numbersOf } from '../columns';
import { tidyLevels } from '../levels';
import { READS_ONE_COLUMN, StepRefusal, type StepKind } from '../step-kind';

export const MOST_BANDS = 100;

/** Numbered, so that the levels sort as the bands do. */
export function bandLevels(cuts: number[]): string[] {
  return range(cuts.length + 1).map((band) => {
    if (band === 0) return `1: below ${cuts[0]}`;
    return `${band + 1}: ${cuts[band - 1]} ${band === cuts.length ? 'and up' : `to below ${cuts[band]}`}`;
  });
}

/** Each row's band; -1 for a blank. */
export function bandCodes(values: Float64Array, cuts: number[]): Int32Array {
  const codes = sharedInt32(values.length);
  for (let row = 0; row < values.length; row++)
    codes[row] = Number.isNaN(values[row]) ? -1 : bisectRight(cuts, values[row]);
  return codes;
}

/**
 * Cuts for `count` bands of about equally many rows, or for fewer where values are tied. Each is R's default quantile,
 * with as few digits as part the rows in the same way.
 */
export function quantileCuts(values: Float64Array, count: number): number[] {
  const sorted = sortedPresent(values);
  const lowest = bisectRight(sorted, sorted[0]);
  if (lowest === sorted.length) return [];
  const cuts = new Map<number, number>();
  for (let band = 1; band < count; band++) {
    const place = ((sorted.length - 1) * band) / count;
    const [low, high] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
    const quantile = low + (high - low) * (place % 1);
    const cut = quantile > sorted[0] ? quantile : sorted[lowest];
    const below = bisectLeft(sorted, cut);
    const shorter = range(2, 17).map((digits) => Number(cut.toPrecision(digits)));
    cuts.set(below, shorter.find((value) => bisectLeft(sorted, value) === below) ?? cut);
  }
  return [...cuts.values()];
}

export const bandsStep: StepKind<StepOf<'bands'>> = {
  ...READS_ONE_COLUMN,
  describe: ({ column, name, cuts }) =>
    `Add ${quote(name)}: bands of ${quote(column)}, cut at ${formatList(cuts.map(String), cuts.length)}.`,
  output: ({ name }) => ({ name }),
  apply(table, { column, name, cuts }) {
    if (cuts.length === 0 || cuts.length >= MOST_BANDS)
      throw new StepRefusal('bad-value', `Give from 1 to ${MOST_BANDS - 1} cuts.`);
    if (cuts.some((cut, at) => cut <= cuts[at - 1]))
      throw new StepRefusal('bad-value', 'Each cut must be above the one before it.');
    const codes = bandCodes(numbersOf(columnForStep(table, column)), cuts);
    return {
      table: addColumn(table, tidyLevels({ kind: 'category', name, codes, levels: bandLevels(cuts) })),
    };
  },
  check(_, { name }, { table }) {
    if (classesOf(columnForStep(table, name))?.names.length === 1)
      throw new StepRefusal('one-sided-cut', 'All values fall in one band.');
  },
};
