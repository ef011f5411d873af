import { range } from 'd3-array';
import { positionAt } from '../../../numerics/optimize/line-search';
import type { Coded } from '../../../preprocess/design/coded';
import { levelTerms } from '../../../preprocess/design/term';
import { fileCoefficients } from '../../linear/coefficients';
import type { Penalized } from '../../linear/penalized';
import type { Description, TrainingData } from '../../model';
import type { Coefficients } from '../../parts';
import type { LogisticModel } from '../estimator';
import { slopeErrors } from './errors';
import { createCodedLikelihood } from './scores';

/** Cells visited by one pass for each standard error. An error takes about ten. */
const MOST_ERROR_WORK = 3e7;

/** For each class, the intercept and the slopes in the file's units, and then the levels' effects. */
export function describeLevels(
  model: LogisticModel,
  data: TrainingData,
  coded: Coded,
  problem: Penalized,
): Description & { parts: { coefficients: Coefficients } } {
  const { weights, ridges, estimator } = model;
  const { rows: training, poll } = problem;
  const dense = 1 + data.terms.length;
  const width = dense + coded.levels;
  const work = training.labels.length * training.vectors ** 2 * dense * (dense + coded.codings.length);
  // The errors take rows to be independent and to weigh the same, and the slopes to be hardly shrunk.
  const uncertainties =
    ridges && estimator !== 'tuned' && !data.groups && !data.weights && work <= MOST_ERROR_WORK
      ? slopeErrors(problem, coded, weights, ridges)
      : undefined;
  const slopes = fileCoefficients({ ...model, weights: weights.filter((_, i) => i % width < dense) }, data, {
    uncertainties,
  });
  const levels = coded.codings.flatMap(levelTerms);
  const rows = range(training.vectors).flatMap((vector) => {
    const own = slopes.rows.slice(vector * dense, (vector + 1) * dense);
    const effects = weights.subarray(vector * width + dense);
    return own.concat(
      levels.map(({ name }, level) => ({
        class: own[0].class,
        term: name,
        estimate: effects[level],
        se: null,
        interval: null,
        p: null,
      })),
    );
  });
  return {
    parts: {
      logLikelihood: positionAt(createCodedLikelihood(training, coded, poll), weights).value,
      coefficients: {
        rows,
        against: slopes.against,
        finite: true,
        intervals: uncertainties ? 'shrunk-levels' : 'none-shrunk-levels',
      },
    },
    warnings: [],
  };
}
