import { range, sum } from 'd3-array';
import { dampedCholesky, inverseColumns, solveInPlace, type Cholesky } from '../../numerics/algebra/cholesky';
import { logDeterminant } from '../../numerics/algebra/triangular';
import { addScaled, dot, genericVector, norm, plusScaled } from '../../numerics/algebra/vectors';
import { gradientInFrame, weightsFromFrame } from '../../wasm/matrix/frame';
import { likelihoodCurvature } from '../../wasm/passes/hessian';
import { weightCount } from '../../wasm/passes/linear-scores';
import { isBinary } from './linear-model';
import { framedPenalties, type Penalized } from './penalized';

/** Just above the rounding in a Hessian's sums, as a share of its diagonal. */
const ROUNDING_RIDGE = 1e-13;

/** The size that a ridge is measured by, for each weight of a vector: its curvature, or the intercept's. */
export function typicalCurvatures(diagonal: Float64Array, width: number): Float64Array {
  const means = new Float64Array(width);
  diagonal.forEach((value, i) => (means[i % width] += (value * width) / diagonal.length));
  return means.map((mean) => Math.max(mean, means[0], 1e-30));
}

/** A positive semi-definite matrix over the weights, factored with a slight ridge. */
export class Curvature {
  private readonly ridge: Float64Array;
  private readonly factor: Cholesky;
  /** The logarithm of the curvature that was added to make a softmax's matrix invertible. */
  private readonly logAdded: number;

  /** `matrix` is in the problem's frame, and is written over. */
  constructor(
    private readonly problem: Penalized,
    matrix: Float64Array,
    ridgeShare: number,
  ) {
    const { rows, penalties, poll } = problem;
    const size = weightCount(rows);
    const width = penalties.length;
    const diagonal = Float64Array.from({ length: size }, (_, i) => matrix[i * size + i]);
    const typical = typicalCurvatures(diagonal, width);
    if (!isBinary(rows)) {
      // A softmax ignores what is added to every vector. Curvature in those directions alone makes the
      // matrix invertible, and changes nothing for weights that sum to zero over the classes.
      for (let i = 0; i < size; i++) {
        for (let j = i; j >= 0; j -= width) matrix[i * size + j] += typical[i % width] / rows.vectors;
      }
    }
    this.logAdded = isBinary(rows) ? 0 : sum(typical, Math.log);
    this.ridge = diagonal.map((_, i) => ridgeShare * typical[i % width]);
    this.factor = dampedCholesky(matrix, this.ridge, poll);
  }

  /** H⁻¹g: for a gradient, Newton's step. */
  solve(gradient: Float64Array): Float64Array {
    const framed = gradientInFrame(this.problem.frame, gradient);
    solveInPlace(this.factor, framed);
    return weightsFromFrame(this.problem.frame, framed);
  }

  /** The function c'H⁻¹c: the variance of the weights' sum weighted by c. Quick where c is mostly zeros. */
  variances(): (combination: Float64Array) => number {
    const { frame, poll } = this.problem;
    const columns = inverseColumns(this.factor, poll);
    return (combination) => {
      poll();
      const sum = new Float64Array(columns.length);
      gradientInFrame(frame, combination).forEach((share, i) => {
        if (share !== 0) addScaled(sum, share, columns[i]);
      });
      return dot(sum, sum);
    };
  }

  /** log det H, up to a constant that the frame and the classes fix. */
  logDeterminant(): number {
    return 2 * logDeterminant(this.factor.lower, this.factor.size) - this.logAdded;
  }

  /** Directions r of the weights with Σ r r' = H⁻¹. */
  inverseRoots(): Float64Array[] {
    const { frame, poll } = this.problem;
    const columns = inverseColumns(this.factor, poll);
    return columns.map((_, row) =>
      weightsFromFrame(
        frame,
        Float64Array.from(columns, (column) => column[row]),
      ),
    );
  }

  /**
   * For each pair of outcomes b < a, weight vectors whose scores' squares sum to the variance of a row's score for a
   * less its score for b.
   */
  contrastRoots(): Float64Array[] {
    const { rows, frame, penalties, poll } = this.problem;
    const width = penalties.length;
    const columns = inverseColumns(this.factor, poll);
    const rootsOf = (a: number, b: number): Float64Array => {
      // An outcome past the last vector scores 0.
      const differences = range(width).map((j) =>
        a < rows.vectors
          ? plusScaled(columns[b * width + j], -1, columns[a * width + j])
          : columns[b * width + j],
      );
      const covariance = new Float64Array(width * width);
      for (let i = 0; i < width; i++)
        for (let j = 0; j <= i; j++) covariance[i * width + j] = dot(differences[i], differences[j]);
      const ridge = Float64Array.from(differences, (_, i) => Number.EPSILON * covariance[i * width + i]);
      const { lower } = dampedCholesky(covariance, ridge, poll);
      const roots = new Float64Array(width * width);
      for (let i = 0; i < width; i++)
        for (let j = 0; j <= i; j++) roots[j * width + i] = lower[i * width + j];
      return weightsFromFrame(frame, roots, roots);
    };
    return range(rows.outcomes).flatMap((a) => range(a).map((b) => rootsOf(a, b)));
  }

  /** Weights along which there is no curvature to speak of beside the ridge; null where there are none. */
  flatDirection(): Float64Array | null {
    // Inverse iteration: each round scales a direction of curvature c by ridge / (ridge + c).
    let direction = genericVector(this.ridge.length);
    for (let round = 0; round < 4; round++) {
      direction = direction.map((value, i) => value * this.ridge[i]);
      solveInPlace(this.factor, direction);
    }
    return norm(direction) < 1e-9 ? null : weightsFromFrame(this.problem.frame, direction);
  }
}

/** The negated Hessian of the objective. */
export function curvatureAt(problem: Penalized, weights: Float64Array): Curvature {
  const { rows, frame, poll } = problem;
  const matrix = likelihoodCurvature(rows, frame, weights, poll);
  const penalties = framedPenalties(problem);
  for (let i = 0; i < weights.length; i++) matrix[i * weights.length + i] += penalties[i % penalties.length];
  return new Curvature(problem, matrix, ROUNDING_RIDGE);
}
