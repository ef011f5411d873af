import type { Objective } from '../../numerics/optimize/objective';
import { lightChunkRows, weightCount, type LabelledRows } from './linear-scores';
import { Pass } from './pass';

/** The summed log-likelihood of a softmax over linear scores, with its gradient X'(y - p), in one pass. */
export function createLikelihood(rows: LabelledRows, poll: () => void): Objective {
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
