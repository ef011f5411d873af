import { bisectLeft, bisectRight } from 'd3-array';
import { quote } from '../core/format';
import type { Warning } from '../core/problem';
import { formatValue } from '../explore/bands';
import { evenlySpread } from '../numerics/arrays/positions';
import { mean, variance } from '../numerics/statistics/moments';
import { matchColumns } from '../table/matching';
import { isNumeric, type Column, type NumericColumn, type Table } from '../table/table';

const MOST_VALUES = 5_000;
const FEWEST_VALUES = 3;
/** Kilometres to the mile are the least factor between two units in common use. */
const LEAST_FACTOR = 1.5;
/** Over all the columns together. */
const FALSE_ALARMS = 0.01;
/** What is left of a difference in shape, and in scale, once the unit is allowed for. */
const SLACK = { distance: 0.05, scale: 0.02 };

/** Of the sizes, in rising order. A zero is the same in any unit. */
function logSizes({ values }: NumericColumn): Float64Array {
  const sizes = values.filter((value) => Math.abs(value) > 0);
  return Float64Array.from(evenlySpread(sizes.length, MOST_VALUES), (at) =>
    Math.log(Math.abs(sizes[at])),
  ).sort();
}

/** Kolmogorov and Smirnov's distance once `found` is moved back by `shift`, give or take `slack`. */
function distance(training: Float64Array, found: Float64Array, shift: number, slack: number): number {
  return found.reduce((widest, value, at) => {
    const above = (at + 1) / found.length - bisectRight(training, value - shift + slack) / training.length;
    const below = bisectLeft(training, value - shift - slack) / training.length - at / found.length;
    return Math.max(widest, above, below);
  }, 0);
}

/** The factor by which the values differ, where they clearly do, and dividing by it gives the training shape again. */
function unitFactor(old: NumericColumn, own: NumericColumn, alpha: number): number | null {
  const [training, found] = [logSizes(old), logSizes(own)];
  if (Math.min(training.length, found.length) < FEWEST_VALUES) return null;
  const shift = mean(found) - mean(training);
  if (Math.abs(shift) < Math.log(LEAST_FACTOR)) return null;
  const spread = 1 / training.length + 1 / found.length;
  const critical = (chance: number): number => Math.sqrt((Math.log(2 / chance) * spread) / 2);
  const before = distance(training, found, 0, 0);
  const after = distance(training, found, shift, SLACK.scale + 2 * Math.sqrt(variance(training) * spread));
  // A handful of rows passes no test, yet may lie wholly apart from every training value.
  const isApart =
    before === 1 && Math.abs(shift) > training[training.length - 1] - training[0] && training.length > 30;
  const isClear = before > critical(alpha) || isApart;
  return isClear && after < Math.min(before / 2, critical(0.05) + SLACK.distance) ? Math.exp(shift) : null;
}

/** Among the number columns of two files, as they were read: a step such as a logarithm would hide a factor. */
export function findUnitChanges(training: Column[], table: Table, poll: () => void): Warning[] {
  const numbers = training.filter(isNumeric).filter(({ kind }) => kind === 'number');
  const names = matchColumns(
    numbers,
    table.columns.map(({ name }) => name),
  );
  return numbers.flatMap((old, at) => {
    poll();
    const own = table.columns.find(({ name }) => name === names[at]);
    if (!own || !isNumeric(own)) return [];
    const factor = unitFactor(old, own, FALSE_ALARMS / numbers.length);
    if (factor === null) return [];
    const times = formatValue(old, Number(Math.max(factor, 1 / factor).toPrecision(2)));
    return {
      code: 'unit-changed',
      message: `${quote(own.name)} seems to be in another unit: its values are about ${times} times ${factor > 1 ? 'larger' : 'smaller'} than in training. If so, the predictions are wrong until it is converted.`,
    };
  });
}
