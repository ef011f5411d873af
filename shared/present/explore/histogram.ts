import { range, tickStep } from 'd3-array';
import { spanOf, type Span } from '../../explore/values';
import { LARGEST_DRAWN } from '../../numerics/statistics/sorted';
import type { ClassedRows } from '../../task/sample';

export interface Histogram {
  edges: number[];
  width: number;
  /** For each class, its rows in each bin. */
  counts: Int32Array[];
  /** For each class, its rows that have a value, in a bin or not. */
  present: Int32Array;
  /** Values so far from the rest that they are in no bin. */
  beyond: number;
}

const FEWEST_BINS = 8;
const MOST_BINS = 50;
/** A value is off the chart beyond so many widths of the central 98%, where it would squeeze the rest into a bin. */
const FENCE = 3;
/** Keeps a value such as 0.3 out of the bin that ends there. */
const ROUNDING = 1e-9;

function fences(sorted: Float64Array): Span | undefined {
  const tail = Math.ceil(0.01 * sorted.length);
  const [low, high] = [sorted[tail], sorted[sorted.length - 1 - tail]];
  if (sorted.length < 20 || low === high) return undefined;
  const reach = FENCE * (high - low);
  return { min: Math.max(low - reach, -LARGEST_DRAWN), max: Math.min(high + reach, LARGEST_DRAWN) };
}

/** Bins of a round width, by Rice's rule; whole numbers lie inside theirs, never on an edge. */
function chooseBins(
  { min, max }: Span,
  sorted: Float64Array,
): { start: number; width: number; bins: number } {
  const wanted = Math.min(MOST_BINS, Math.max(FEWEST_BINS, 2 * Math.cbrt(sorted.length)));
  const whole = sorted.every(Number.isInteger);
  const width = Math.max(tickStep(min, max, wanted), whole ? 1 : 0);
  const offset = whole ? 0.5 : 0;
  const start = Math.floor((min + offset) / width + ROUNDING) * width - offset;
  return { start, width, bins: Math.max(1, Math.floor((max - start) / width + ROUNDING) + 1) };
}

/** Counts every row. `sorted` is a sample of the values, which settles the bins. */
export function histogramOf(
  values: Float64Array,
  { rows, labels, classes }: ClassedRows,
  sorted: Float64Array,
): Histogram {
  const span = spanOf(values, rows, fences(sorted));
  const { start, width, bins } = chooseBins(span, sorted);
  const counts = classes.map(() => new Int32Array(bins));
  const present = new Int32Array(classes.length);
  let beyond = 0;
  for (let at = 0; at < rows.length; at++) {
    const value = values[rows[at]];
    if (Number.isNaN(value)) continue;
    present[labels[at]]++;
    if (value < span.min || value > span.max) beyond++;
    else counts[labels[at]][Math.max(0, Math.floor((value - start) / width + ROUNDING))]++;
  }
  return { edges: range(bins + 1).map((edge) => start + edge * width), width, counts, present, beyond };
}
