import { sum } from 'd3-array';
import { tradeoffOf, type Side, type Tradeoff } from '../metrics/tradeoff';
import { evenlySpread, positionsWhere } from '../numerics/arrays/positions';

/** Of each class. A recall or a false-alarm rate from so many is within a point of that from all. */
const MOST_ROWS = 10_000;

/** Rows of two classes, with their probabilities under a fit that did not see them. */
interface Fold {
  truth: Int32Array;
  probabilities: Float64Array;
  /** Survey weights, on one scale in all folds. */
  weights?: Float64Array;
}

/** One class's rows in one fold: how many they are, and a sample of them. */
interface Sampled {
  rows: number;
  probabilities: number[];
  weights?: number[];
}

function sampleClass(folds: Fold[], label: number, positive: number): Sampled[] {
  const all = folds.map(({ truth }) => positionsWhere(truth.length, (at) => truth[at] === label));
  const share = Math.min(1, MOST_ROWS / sum(all, ({ length }) => length));
  return folds.map(({ probabilities, weights }, fold) => {
    const own = all[fold];
    // A sample could miss the few rows that carry most of the weight.
    const kept = evenlySpread(own.length, weights ? Infinity : Math.ceil(share * own.length)).map(
      (at) => own[at],
    );
    return {
      rows: own.length,
      probabilities: kept.map((row) => probabilities[2 * row + positive]),
      weights: weights && kept.map((row) => weights[row]),
    };
  });
}

function pooled(folds: Sampled[]): Side {
  const joined = (lists: number[][]): Float64Array => Float64Array.from(([] as number[]).concat(...lists));
  const probabilities = joined(folds.map((one) => one.probabilities));
  return {
    probabilities,
    weight: sum(folds, ({ rows }) => rows) / Math.max(1, probabilities.length),
    weights: folds.at(0)?.weights && joined(folds.map(({ weights = [] }) => weights)),
  };
}

/**
 * What the cut-offs are chosen from. The final fit's comes from all the folds. Where the folds are `scored`, one
 * follows for each, from the rows of the others.
 */
export function heldOutTradeoffs(folds: Fold[], positive: number, scored: boolean): Tradeoff[] {
  if (folds.length === 0) return [];
  const sides = [positive, 1 - positive].map((label) => sampleClass(folds, label, positive));
  return [null, ...(scored ? folds.keys() : [])].map((without) => {
    const [own, rest] = sides.map((side) => pooled(side.filter((_, fold) => fold !== without)));
    return { ...tradeoffOf(own, rest), heldOut: true };
  });
}
