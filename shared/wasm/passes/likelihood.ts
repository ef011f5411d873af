import type { Objective } from '../../numerics/optimize/objective';
import { createScorePass, lightChunkRows, weightCount, type LabelledRows } from './linear-scores';
import { Pass } from './pass';
import { sumOverRows, writeResiduals } from './residuals';

/** The kernel knows no row weights, so it gives only the scores. */
function createWeightedLikelihood(rows: LabelledRows, poll: () => void): Objective {
  const residuals = new Float64Array(rows.vectors * rows.matrix.rows);
  let total = 0;
  const pass = createScorePass(rows, poll, (scores, first, count) => {
    total += writeResiduals(rows, scores, first, count, residuals);
  });
  return (weights, gradient) => {
    total = 0;
    pass(weights);
    sumOverRows(rows, residuals, gradient);
    return total;
  };
}

/** The summed log-likelihood of a softmax over linear scores, with its gradient X'(y - p), in one pass. */
export function createLikelihood(rows: LabelledRows, poll: () => void): Objective {
  if (rows.rowWeights) return createWeightedLikelihood(rows, poll);
  const size = weightCount(rows);
  const chunkRows = lightChunkRows(rows);
  const pass = new Pass(
    { kernel: 'likelihood', shape: rows, labels: rows.labels, chunkRows, outputs: size + 1 },
    poll,
  );
  return (weights, gradient) => {
    const sums = pass.sum(weights);
    for (let i = 0; i < size; i++) gradient[i] = sums[i];
    return sums[size];
  };
}
