import erfc from '@stdlib/math-base-special-erfc';
import { gradientInFrame, weightsFromFrame } from '../../wasm/matrix/frame';
import { Z_95 } from '../../numerics/statistics/moments';
import type { TrainingData } from '../model';
import type { Coefficient, Coefficients } from '../parts';
import { standardizingFrame, weightNames, type LinearModel } from './linear-model';

export interface CoefficientOptions {
  /** Report a softmax against its first class, and not as weights that sum to zero over the classes. */
  againstFirst?: boolean;
  /** The variance of a weighted sum of the model's weights. It gives standard errors and Wald intervals. */
  variance?: (combination: Float64Array) => number;
  pValues?: boolean;
}

function wald(estimate: number, se: number, pValues: boolean): Pick<Coefficient, 'se' | 'interval' | 'p'> {
  if (!(se > 0 && se < Infinity)) return { se: null, interval: null, p: null };
  const reach = Z_95 * se;
  const p = pValues ? erfc(Math.abs(estimate / se) / Math.SQRT2) : null;
  return { se, interval: [estimate - reach, estimate + reach], p };
}

/** A model's weights in the file's own units. */
export function fileCoefficients(
  { weights, outcomeClasses }: LinearModel,
  { terms, classes }: TrainingData,
  { againstFirst = false, variance, pValues = false }: CoefficientOptions = {},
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
  const standardError = (own: number, j: number): number => {
    if (!variance) return NaN;
    const combination = new Float64Array(weights.length);
    baseline.forEach((share, vector) => (combination[vector * width + j] = Number(vector === own) - share));
    return Math.sqrt(variance(gradientInFrame(frame, combination)));
  };

  const reported = [...baseline.keys()].slice(againstFirst && !binary ? 1 : 0);
  const rows = reported.flatMap((vector) =>
    names.map((term, j) => {
      const estimate = estimates[vector * width + j] - baselineEstimates[j];
      const name = classes[outcomeClasses[vector]];
      return { class: name, term, estimate, ...wald(estimate, standardError(vector, j), pValues) };
    }),
  );
  return { rows, against: binary || againstFirst ? classes[outcomeClasses[binary ? 1 : 0]] : null };
}
