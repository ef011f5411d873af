import { sum } from 'd3-array';
import { tradeoffOf, type Side, type Tradeoff } from '../metrics/tradeoff';
import { evenlySpread } from '../numerics/arrays/positions';

/** Of each class. A recall or a false-alarm rate from so many is within a point of that from all. */
const MOST_ROWS = 10_000;

/** Rows of two classes, with their probabilities under a fit that did not see them. */
interface Fold {
  truth: Int32Array;
  probabilities: Float64Array;
}

/** One class's rows in one fold. */
interface Sampled {
  rows: number;
  probabilities: number[];
}

function sampleClass(folds: Fold[], label: number, positive: number): Sampled[] {
  const all = folds.map(({ truth, probabilities }) => {
    const own = new Float64Array(truth.length);
    let rows = 0;
    for (let at = 0; at < truth.length; at++)
      if (truth[at] === label) own[rows++] = probabilities[2 * at + positive];
    return own.subarray(0, rows);
  });
  const share = Math.min(1, MOST_ROWS / sum(all, ({ length }) => length));
  return all.map((own) => ({
    rows: own.length,
    probabilities: evenlySpread(own.length, Math.ceil(share * own.length)).map((at) => own[at]),
  }));
}

function pooled(folds: Sampled[]): Side {
  const probabilities = Float64Array.from(([] as number[]).concat(...folds.map((one) => one.probabilities)));
  return { probabilities, weight: sum(folds, ({ rows }) => rows) / Math.max(1, probabilities.length) };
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
