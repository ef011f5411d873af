import { FEWEST_COUNTS, spanOf, type Span } from './values';

/** How a number feature is laid along a side of a pair plot's panels, and of the surfaces behind them. */
export interface Axis extends Span {
  /** It holds a few whole numbers, such as 0 and 1, each with half a step of room on either side. */
  codes?: boolean;
  /** Of a skewed feature, whose axis follows asinh(x / knee): linear below the knee, and logarithmic above. */
  knee?: number;
}

/** A feature is skewed where this share of its values lie in the lowest tenth of their span. */
const SKEWED_SHARE = 0.7;
const FEWEST_SKEWED = 20;
/** The knee is this share of the positive values' geometric mean, so that most of them lie above it. */
const KNEE = 0.25;

export function axisOf(values: Float64Array, rows: Int32Array): Axis {
  const { min, max } = spanOf(values, rows);
  let [present, whole, low, positive, logs] = [0, 0, 0, 0, 0];
  for (const row of rows) {
    const value = values[row];
    if (!(value >= min && value <= max)) continue;
    present++;
    if (Number.isInteger(value)) whole++;
    if (value < min + (max - min) / 10) low++;
    if (value <= 0) continue;
    positive++;
    logs += Math.log(value);
  }
  if (whole === present && Number.isInteger(min) && max - min < FEWEST_COUNTS)
    return { min: min - 0.5, max: max + 0.5, codes: true };
  const knee = KNEE * Math.exp(logs / positive);
  // Far from 0, or within one power of ten, a logarithm is nearly a straight line.
  const isSkewed =
    min >= 0 &&
    max > 10 * Math.max(min, knee) &&
    Number.isFinite(max / knee) &&
    present >= FEWEST_SKEWED &&
    low > SKEWED_SHARE * present;
  return isSkewed ? { min, max, knee } : { min, max };
}

/** Where a value lies, from 0 at the axis's start to 1 at its end. */
export function shareAlong({ min, max, knee }: Axis, value: number): number {
  if (knee === undefined) return (value - min) / (max - min);
  const start = Math.asinh(min / knee);
  return (Math.asinh(value / knee) - start) / (Math.asinh(max / knee) - start);
}

/** The inverse of `shareAlong`. */
export function valueAlong({ min, max, knee }: Axis, share: number): number {
  if (knee === undefined) return min + (max - min) * share;
  return knee * Math.sinh((1 - share) * Math.asinh(min / knee) + share * Math.asinh(max / knee));
}
