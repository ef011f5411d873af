import { addScaled } from '../../numerics/algebra/vectors';
import { designMatrix, type Encoding } from '../../preprocess/design/encoding';
import type { Rows } from '../../preprocess/rows';
import { releaseMatrix } from '../../wasm/matrix/design-matrix';
import { matrixOf, rowsOf } from '../../wasm/matrix/row-source';
import { logChance, type ScoreExplainer } from '../contributions';
import { linearContributions } from '../linear/contributions';
import { predictMean, type SampledModel } from './predict';

/** Exact under the mean of the draws' weights. The base is what all the draws together give the average row. */
export function posteriorContributions(
  model: SampledModel,
  encoding: Encoding,
  reference: Rows,
  poll: () => void,
): ScoreExplainer {
  const { thinned, vectors } = model;
  const columns = encoding.terms.length;
  const weights = new Float64Array(vectors * (columns + 1));
  for (let first = 0; first < thinned.length; first += weights.length)
    addScaled(weights, weights.length / thinned.length, thinned.subarray(first, first + weights.length));

  const design = designMatrix.apply(encoding, reference, poll);
  const { rows, read } = rowsOf(design.matrix);
  const average = new Float64Array(columns);
  for (let row = 0; row < rows; row++) addScaled(average, 1 / rows, read(row));
  releaseMatrix(design.matrix);
  const matrix = matrixOf({ rows: 1, columns, read: () => average }, poll);
  const base = Array.from(predictMean(model, { ...design, matrix }, poll), logChance);

  const explain = linearContributions({ ...model, weights }, encoding, reference, poll);
  return (own) => ({ ...explain(own), base, approximate: true });
}
