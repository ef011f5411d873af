import { dampedCholesky, solveInPlace } from '../../numerics/algebra/cholesky';
import type { Preconditioner } from '../../numerics/optimize/lbfgs';
import { gradientInFrame, identityFrame, weightsFromFrame } from '../../wasm/matrix/frame';
import { curvatureDiagonal, sampledCurvature } from '../../wasm/passes/rough-hessian';
import { typicalCurvatures } from './curvature';
import { isBinary } from './linear-model';
import { framedPenalties, type Penalized } from './penalized';

const RIDGE = 1e-10;

/** Enough rows for a fair estimate, and more where they cost little beside a pass over all rows. */
export function factorRows(rows: number, width: number): number {
  return Math.max(10 * width, rows / width);
}

/** Makes each weight sum to zero over the vectors, as it does at a softmax's optimum. */
export function center(weights: Float64Array, width: number): void {
  const vectors = weights.length / width;
  for (let j = 0; j < width; j++) {
    let sum = 0;
    for (let i = j; i < weights.length; i += width) sum += weights[i];
    for (let i = j; i < weights.length; i += width) weights[i] -= sum / vectors;
  }
}

function inFrame(
  { rows, frame, penalties }: Penalized,
  divide: (framed: Float64Array) => void,
): Preconditioner {
  return (gradient) => {
    const framed = gradientInFrame(frame, gradient);
    if (!isBinary(rows)) center(framed, penalties.length);
    divide(framed);
    if (!isBinary(rows)) center(framed, penalties.length);
    return weightsFromFrame(frame, framed, framed);
  };
}

function ridgeFor(problem: Penalized, diagonal: Float64Array): Float64Array {
  const penalties = framedPenalties(problem);
  return typicalCurvatures(diagonal, penalties.length).map((typical, j) => penalties[j] + RIDGE * typical);
}

/** Undoes the correlation between terms, with a Cholesky factor for each class from a sample of rows. */
export function factorPreconditioner(
  problem: Penalized,
  weights: Float64Array,
  sampled = factorRows(problem.rows.matrix.rows, problem.penalties.length),
): Preconditioner {
  const { rows, frame, penalties, poll } = problem;
  const width = penalties.length;
  const squares = sampledCurvature(rows, frame, weights, sampled, poll);
  const diagonal = weights.map((_, i) => squares[Math.floor(i / width)][(i % width) * (width + 1)]);
  const ridge = ridgeFor(problem, diagonal);
  const factors = squares.map((square) => dampedCholesky(square, ridge.slice(), poll));
  return inFrame(problem, (framed) => {
    factors.forEach((factor, vector) =>
      solveInPlace(factor, framed.subarray(vector * width, (vector + 1) * width)),
    );
  });
}

/** For so many terms that factors would cost more than they save. */
export function diagonalPreconditioner(problem: Penalized, weights: Float64Array): Preconditioner {
  const { rows, penalties, poll } = problem;
  // Standardised columns are centred on their means, which keeps them clear of the intercept.
  const frame = identityFrame(rows.matrix.columns);
  const standardized = { ...problem, frame };
  const diagonal = curvatureDiagonal(rows, frame, weights, poll);
  const ridge = ridgeFor(standardized, diagonal);
  return inFrame(standardized, (framed) => {
    for (let i = 0; i < framed.length; i++) framed[i] /= diagonal[i] + ridge[i % penalties.length];
  });
}
