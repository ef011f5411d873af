import betainc from '@stdlib/math-base-special-betainc';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import erfc from '@stdlib/math-base-special-erfc';
import { Z_95 } from '../../numerics/statistics/moments';
import { gradientInFrame, weightsFromFrame } from '../../wasm/matrix/frame';
import type { TrainingData } from '../model';
import type { Coefficient, Coefficients } from '../parts';
import { standardizingFrame, weightNames, type LinearModel } from './linear-model';

/** `freedom` is that of a t distribution, where the normal does not serve. */
export type Uncertainty = { se: number; freedom?: number } | 'unbounded';

export interface CoefficientOptions {
  /** Report a softmax against its first class, and not as weights that sum to zero over the classes. */
  againstFirst?: boolean;
  /** Of each of these weighted sums of the model's weights. It gives standard errors and Wald intervals. */
  uncertainties?: (combinations: Float64Array[]) => Uncertainty[];
  pValues?: boolean;
}

/** With fewer degrees of freedom, an estimate rests on one group, and nothing shows how groups vary. */
const LEAST_FREEDOM = 0.75;

export function wald(
  estimate: number,
  uncertainty: Uncertainty | undefined,
  pValues: boolean,
): Omit<Coefficient, 'class' | 'term' | 'estimate'> {
  const none = { se: null, interval: null, p: null };
  if (uncertainty === 'unbounded') return { ...none, unbounded: true };
  const { se = NaN, freedom } = uncertainty ?? {};
  if (!(se > 0 && se < Infinity) || (freedom !== undefined && !(freedom >= LEAST_FREEDOM))) return none;
  const z = Math.abs(estimate / se);
  const [reach, p] = freedom
    ? [tQuantile(0.975, freedom) * se, betainc(freedom / (freedom + z * z), freedom / 2, 0.5)]
    : [Z_95 * se, erfc(z / Math.SQRT2)];
  return { se, interval: [estimate - reach, estimate + reach], p: pValues ? p : null };
}

/** A model's weights in the file's own units. */
export function fileCoefficients(
  { weights, outcomeClasses }: LinearModel,
  { terms, classes }: TrainingData,
  { againstFirst = false, uncertainties, pValues = false }: CoefficientOptions = {},
): Pick<Coefficients, 'rows' | 'against'> {
  const names = weightNames(terms);
  const width = names.length;
  const vectors = weights.length / width;
  const binary = vectors < outcomeClasses.length;
  const frame = standardizingFrame(terms);
  const estimates = weightsFromFrame(frame, weights);

  // Each class is reported less a baseline, which takes this share of each vector.
  const baseline = Array.from({ length: vectors }, (_, vector) => {
    if (binary) return 0;
    return againstFirst ? Number(vector === 0) : 1 / vectors;
  });
  const baselineEstimates = names.map((_, j) =>
    baseline.reduce((sum, share, vector) => sum + share * estimates[vector * width + j], 0),
  );
  const combinationFor = (own: number, j: number): Float64Array => {
    const combination = new Float64Array(weights.length);
    baseline.forEach((share, vector) => (combination[vector * width + j] = Number(vector === own) - share));
    return gradientInFrame(frame, combination);
  };

  const reported = [...baseline.keys()].slice(againstFirst && !binary ? 1 : 0);
  const found = uncertainties?.(reported.flatMap((vector) => names.map((_, j) => combinationFor(vector, j))));
  const rows = reported.flatMap((vector, at) =>
    names.map((term, j) => {
      const estimate = estimates[vector * width + j] - baselineEstimates[j];
      const name = classes[outcomeClasses[vector]];
      return { class: name, term, estimate, ...wald(estimate, found?.[at * width + j], pValues) };
    }),
  );
  return { rows, against: binary || againstFirst ? classes[outcomeClasses[binary ? 1 : 0]] : null };
}
