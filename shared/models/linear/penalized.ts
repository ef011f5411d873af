/**
 * What both logistic models maximise, over weights w on the standardised terms x:
 *
 *   f(w) = Σᵢ log p(yᵢ | xᵢ) − ½ Σₖ Σⱼ λⱼ wₖⱼ²,   p(k | x) = exp(wₖ·x) / Σₗ exp(wₗ·x)
 *
 * for rows i, classes k and terms j. Each wₖ starts with its intercept (x₀ = 1, λ₀ = 0). A slope has λⱼ = l2, or
 * l2 / scaleⱼ² without standardising. Of two classes, the second has its weights fixed at zero. The gradient is
 *
 *   ∂f/∂wₖⱼ = Σᵢ ([yᵢ = k] − p(k | xᵢ)) xᵢⱼ − λⱼ wₖⱼ
 */

import type { NumberSetting } from '../../core/work/settings';
import type { Objective } from '../../numerics/optimize/objective';
import { typicalFrame, type Frame } from '../../wasm/matrix/frame';
import { createLikelihood } from '../../wasm/passes/likelihood';
import type { TrainingData } from '../model';
import { outcomeRows, type OutcomeRows } from './linear-model';

export type PenaltySettings = { l2: number; standardize: boolean };

export interface Penalized {
  rows: OutcomeRows;
  /** For each weight of a vector; 0 for the intercept. */
  penalties: Float64Array;
  objective: Objective;
  /** The origin and unit of each term in which Hessians are summed, to keep their rounding small. */
  frame: Frame;
  poll: () => void;
}

export const L2_SETTING: Omit<NumberSetting, 'default'> = {
  type: 'number',
  label: 'Penalty (L2)',
  help: 'Pulls the slopes towards zero, which steadies the fit and keeps it finite; 0 turns it off.',
  min: 0,
  max: 1e9,
};

/** Holds a slope at zero as well as any larger penalty, and cannot overflow. */
export const LARGEST_PENALTY = 1e100;

export function objectiveOf(rows: OutcomeRows, penalties: Float64Array, poll: () => void): Objective {
  const likelihood = createLikelihood(rows, poll);
  return (weights, gradient) => likelihood(weights, gradient) - applyPenalties(penalties, weights, gradient);
}

export function penalize(
  data: TrainingData,
  { l2, standardize }: PenaltySettings,
  poll: () => void,
  frame: Frame = typicalFrame(data.matrix, poll),
): Penalized {
  const rows = outcomeRows(data);
  // A slope in the file's units is the standardised one over the term's scale.
  const slopePenalties = data.terms.map(({ scale }) => (standardize ? l2 : l2 / scale / scale));
  const penalties = Float64Array.from([0, ...slopePenalties], (value) => Math.min(value, LARGEST_PENALTY));
  const objective = objectiveOf(rows, penalties, poll);
  return { rows, penalties, objective, frame, poll };
}

/** The same rows, with one penalty on every standardised slope. */
export function withPenalty(problem: Penalized, l2: number): Penalized {
  const penalties = new Float64Array(problem.penalties.length).fill(l2, 1);
  return { ...problem, penalties, objective: objectiveOf(problem.rows, penalties, problem.poll) };
}

/** Takes the penalty's part off `gradient`, and returns the penalty. */
export function applyPenalties(
  penalties: Float64Array,
  weights: Float64Array,
  gradient: Float64Array,
): number {
  let sum = 0;
  for (let start = 0; start < weights.length; start += penalties.length) {
    for (let j = 1; j < penalties.length; j++) {
      const pull = penalties[j] * weights[start + j];
      gradient[start + j] -= pull;
      sum += pull * weights[start + j];
    }
  }
  return sum / 2;
}

/** The penalty's curvature for each weight of a vector, in the problem's frame. */
export function framedPenalties({ penalties, frame }: Penalized): Float64Array {
  return penalties.map((penalty, j) => (j === 0 ? 0 : penalty / frame.unit[j - 1] ** 2));
}
