import { formatCount } from '../../core/format';
import { LIMITS } from '../../core/limits';
import { Problem, type Warning } from '../../core/problem';
import type { Settings } from '../../core/work/settings';
import { addScaled, dot } from '../../numerics/algebra/vectors';
import { designMatrix } from '../../preprocess/design/encoding';
import { readRow } from '../../wasm/matrix/design-matrix';
import { costOf, UNVECTORISED } from '../cost';
import { linearContributions } from '../linear/contributions';
import { linearExpressions } from '../linear/expressions';
import {
  linearModel,
  outcomeRows,
  predictLinear,
  type LinearModel,
  type OutcomeRows,
} from '../linear/linear-model';
import type { ModelKind } from '../model';
import { storedLinear } from '../stored';
import { pooledCovariance } from './covariance';

const SHRUNK: Warning = {
  code: 'covariance-shrunk',
  message:
    'There are too few rows for so many features, or some features do not vary within the classes, so their covariance is shrunk towards that of unrelated features.',
  note: true,
};

function classMeans({ matrix, labels, counts }: OutcomeRows, poll: () => void): Float64Array[] {
  const means = counts.map(() => new Float64Array(matrix.columns));
  const cells = new Float64Array(matrix.columns);
  labels.forEach((outcome, row) => {
    if (row % 256 === 0) poll();
    readRow(matrix, row, cells);
    addScaled(means[outcome], 1 / counts[outcome], cells);
  });
  return means;
}

export const lda: ModelKind<Settings, LinearModel> = {
  id: 'lda',
  version: 2,
  input: designMatrix,
  stored: storedLinear,
  label: 'Linear discriminant',
  summary: 'Straight boundaries from the class means and one shared covariance: quick, with nothing to set.',
  yardstick: true,
  settings: {},

  method: () =>
    'Linear discriminant analysis, with the class shares as priors and the pooled covariance of the training rows.',

  estimate({ rows, terms, classes }) {
    const side = Math.min(rows, terms);
    if (side > LIMITS.denseParameters) {
      const message = `Linear discriminant analysis can take ${formatCount(LIMITS.denseParameters)} terms on so many rows, and there are ${formatCount(terms)} (a category has one for each level). Choose fewer features.`;
      throw new Problem('too-large', message);
    }
    const multiplications = rows * terms * (side / 2 + 3 * classes) + side ** 3 / 3;
    return costOf(UNVECTORISED * multiplications, 8 * (3 * side ** 2 + (terms > rows ? rows * terms : 0)));
  },

  /** A class with mean m scores x'S⁻¹m - m'S⁻¹m / 2 + log(its share). */
  fit(data, _, { poll }) {
    const rows = outcomeRows(data);
    const means = classMeans(rows, poll);
    const covariance = pooledCovariance(rows, means, poll);
    const width = data.matrix.columns + 1;
    const weights = new Float64Array(means.length * width);
    means.forEach((mean, outcome) => {
      poll();
      const slopes = covariance.solve(mean);
      weights[outcome * width] = Math.log(rows.counts[outcome] / data.matrix.rows) - dot(slopes, mean) / 2;
      weights.set(slopes, outcome * width + 1);
    });
    return { parameters: linearModel(data, rows, weights), warnings: covariance.shrunk ? [SHRUNK] : [] };
  },

  contributions: linearContributions,
  expressions: linearExpressions,
  predict: (model, { matrix }, poll) => predictLinear(model, matrix, poll),
};
