/**
 * A number's curve is a sum of smooth steps, one at each of its knots: quadratic I-splines (Ramsay, 1988). A ridge
 * penalty on the steps' heights pulls the curve towards flat, and beyond the outer knots it stays level. A term of
 * two values has one step, so a level's log-odds are penalised as they are, and a rare level is shrunk.
 */

import { range, sum } from 'd3-array';
import { addScaled } from '../../numerics/algebra/vectors';
import { evenlySpread } from '../../numerics/arrays/positions';
import type { Design } from '../../preprocess/design/encoding';
import type { DesignMatrix } from '../../wasm/matrix/design-matrix';
import { matrixOf, rowsOf } from '../../wasm/matrix/row-source';

export interface Basis {
  /** For each column of the design matrix, in rising order. */
  knots: number[][];
  /** Of each step over the training rows. */
  means: Float64Array;
}

const SAMPLED_ROWS = 2_000;
/** The outer knots leave out this share of the rows on each side, so that one wild value bends nothing. */
const TRIMMED = 0.005;

export function knotsFor(rows: number): number {
  if (rows < 300) return 4;
  return rows < 2_000 ? 7 : 10;
}

export function stepsOf(knots: number[]): number {
  return knots.length === 2 ? 1 : knots.length;
}

/** Writes a value's steps from `into[at]` on. Step j is the integral of the hat that peaks at knot j. */
export function writeSteps(knots: number[], value: number, into: Float64Array, at: number): void {
  const last = knots.length - 1;
  if (last === 1) into[at] = Math.min(1, Math.max(0, (value - knots[0]) / (knots[1] - knots[0])));
  if (last <= 1) return;
  for (let j = 0; j <= last; j++) {
    const low = knots[Math.max(0, j - 1)];
    const peak = knots[j];
    const high = knots[Math.min(last, j + 1)];
    if (value <= low || value >= high) into[at + j] = +(value >= high);
    else if (value < peak) into[at + j] = (value - low) ** 2 / ((high - low) * (peak - low));
    else into[at + j] = 1 - (high - value) ** 2 / ((high - low) * (high - peak));
  }
}

function writeRowSteps(knots: number[][], cells: Float64Array, into: Float64Array): void {
  for (let column = 0, at = 0; column < knots.length; at += stepsOf(knots[column++]))
    writeSteps(knots[column], cells[column], into, at);
}

export function expand({ knots, means }: Basis, matrix: DesignMatrix, poll: () => void): DesignMatrix {
  const source = rowsOf(matrix);
  const steps = new Float64Array(means.length);
  const read = (row: number): Float64Array => {
    writeRowSteps(knots, source.read(row), steps);
    for (let at = 0; at < steps.length; at++) steps[at] -= means[at];
    return steps;
  };
  return matrixOf({ rows: matrix.rows, columns: steps.length, read }, poll);
}

/** Knots lie at even quantiles. Where many rows share a value, such as 0, the rest still get their share of knots. */
function knotsOf(sorted: Float64Array, count: number): number[] {
  const quantiles = (values: Float64Array): number[] =>
    range(count).map(
      (j) => values[Math.round((values.length - 1) * (TRIMMED + ((1 - 2 * TRIMMED) * j) / (count - 1)))],
    );
  const mostTied = Math.ceil(sorted.length / count);
  const thinned = sorted.filter((value, at) => at < mostTied || sorted[at - mostTied] < value);
  const knots = [...new Set(quantiles(thinned))];
  return knots.length > 1 ? knots : [knots[0], knots[0] + 1];
}

export function learnBasis({ matrix, terms }: Design, count: number, poll: () => void): Basis {
  const { read } = rowsOf(matrix);
  const sample = evenlySpread(matrix.rows, SAMPLED_ROWS).map((row) => read(row).slice());
  const knots = terms.map(({ kind, center, scale }, column) => {
    poll();
    if (kind === 'indicator') return [-center / scale, (1 - center) / scale];
    return knotsOf(Float64Array.from(sample, (cells) => cells[column]).sort(), count);
  });
  const means = new Float64Array(sum(knots, stepsOf));
  const steps = new Float64Array(means.length);
  for (const cells of sample) {
    writeRowSteps(knots, cells, steps);
    addScaled(means, 1 / sample.length, steps);
  }
  return { knots, means };
}
