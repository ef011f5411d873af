import { gradientInFrame, identityFrame, weightsFromFrame, type Frame } from '../../wasm/matrix/frame';
import { largestEigenvalue } from '../../wasm/passes/largest-eigenvalue';
import { createLikelihood } from '../../wasm/passes/likelihood';
import { weightCount } from '../../wasm/passes/linear-scores';
import { fileFrame, isBinary, outcomeRows, type OutcomeRows } from '../linear/linear-model';
import { applyPenalties, type PenaltySettings } from '../linear/penalized';
import type { TrainingData } from '../model';

/**
 * f(v) = Σᵢ log p(yᵢ | xᵢ, Av) − (l2 / 2) ‖slopes of v‖², with p as in `linear/penalized.ts`.
 *
 * The ascent updates v. With standardising A is the identity. Without it v is in the file's units, and A is the
 * linear map (`frame`) to weights on the standardised matrix, so that ∇f = A'∇(log-likelihood) − l2 × slopes.
 */
export class AscentObjective {
  readonly rows: OutcomeRows;
  readonly frame: Frame;
  readonly size: number;

  // These describe the weights last given to `moveTo`; all are summed over the rows.
  readonly gradient: Float64Array;
  readonly standardizedWeights: Float64Array;
  logLikelihood = 0;
  objective = 0;

  private readonly likelihood;
  private readonly penalties: Float64Array;
  private readonly l2: number;

  constructor(
    data: TrainingData,
    { standardize, l2 }: PenaltySettings,
    private readonly poll: () => void,
  ) {
    this.rows = outcomeRows(data);
    this.frame = standardize ? identityFrame(data.terms.length) : fileFrame(data.terms);
    this.size = weightCount(this.rows);
    this.gradient = new Float64Array(this.size);
    this.standardizedWeights = new Float64Array(this.size);
    this.likelihood = createLikelihood(this.rows, poll);
    this.penalties = new Float64Array(data.terms.length + 1).fill(l2, 1);
    this.l2 = l2;
  }

  moveTo(weights: Float64Array): void {
    const { frame, gradient, standardizedWeights } = this;
    this.logLikelihood = this.likelihood(weightsFromFrame(frame, weights, standardizedWeights), gradient);
    gradientInFrame(frame, gradient, gradient);
    this.objective = this.logLikelihood - applyPenalties(this.penalties, weights, gradient);
  }

  /**
   * 1 / L, where L bounds the curvature of the mean objective: p (1 - p) is at most 1/4, and a softmax's
   * counterpart at most 1/2 (Böhning, 1992). Any step size below 2 / L raises the objective, so
   * 1 / L is safe in the folds too, whose bounds differ a little.
   */
  safeStepSize(): number {
    const { matrix } = this.rows;
    const spread = largestEigenvalue(matrix, this.frame, this.poll);
    return 1 / (spread / (isBinary(this.rows) ? 4 : 2) + this.l2 / matrix.rows);
  }
}
