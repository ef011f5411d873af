import type { Binned } from '../../preprocess/bins/binning';
import { EnsembleScores } from '../../wasm/boosting/scores';
import { withMemory } from '../../wasm/matrix/design-matrix';
import { softmaxRows } from '../../wasm/passes/softmax';
import type { Ensemble } from './ensemble';

function probabilitiesOf({ scores, stride }: EnsembleScores, rows: number, width: number): Float64Array {
  const probabilities = new Float64Array(rows * Math.max(2, width));
  if (width === 1) {
    for (let row = 0; row < rows; row++) {
      probabilities[2 * row] = 1 / (1 + Math.exp(scores[row]));
      probabilities[2 * row + 1] = 1 / (1 + Math.exp(-scores[row]));
    }
    return probabilities;
  }
  for (let row = 0; row < rows; row++)
    for (let k = 0; k < width; k++) probabilities[row * width + k] = scores[k * stride + row];
  softmaxRows(probabilities, rows, width);
  return probabilities;
}

/** Hands `use` the probabilities of one ensemble at rising iterations. Each stage adds only its new trees. */
export function predictStages<T>(
  stages: Ensemble[],
  binned: Binned,
  poll: () => void,
  use: (probabilities: Float64Array, at: number) => T,
): T[] {
  return withMemory((memory) => {
    const scores = new EnsembleScores(memory, stages[stages.length - 1], binned, poll);
    return stages.map(({ roots, start }, at) => {
      scores.addUpTo(roots.length);
      return use(probabilitiesOf(scores, binned.rows, start.length), at);
    });
  });
}

export function predictEnsemble(ensemble: Ensemble, binned: Binned, poll: () => void): Float64Array {
  return predictStages([ensemble], binned, poll, (probabilities) => probabilities)[0];
}
