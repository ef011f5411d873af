import { decide } from '../metrics/decision';
import { positionsWhere } from '../numerics/arrays/positions';
import type { ScoredModel } from './types';

/** Places among the scored rows, in rising order. The guess has no say in either list. */
interface HardRows {
  disagreed: Int32Array;
  /** Being undecided is not being right. A row can be in both lists. */
  allWrong: Int32Array;
  /** One for each model, the guess included. */
  predicted: Int32Array[];
}

export function hardRows(models: ScoredModel[], poll?: () => void): HardRows {
  const predicted = models.map(({ scored, rule }) => {
    poll?.();
    return decide(scored, rule);
  });
  const voices = predicted.filter((_, index) => !models[index].isGuess);
  const truth = voices.length > 0 ? models[0].scored.truth : new Int32Array(0);
  const [differs, right] = [new Uint8Array(truth.length), new Uint8Array(truth.length)];
  for (const voice of voices) {
    poll?.();
    for (let row = 0; row < truth.length; row++) {
      if (voice[row] !== voices[0][row]) differs[row] = 1;
      if (voice[row] === truth[row]) right[row] = 1;
    }
  }
  return {
    disagreed: positionsWhere(truth.length, (row) => differs[row] === 1).slice(),
    allWrong: positionsWhere(truth.length, (row) => right[row] === 0).slice(),
    predicted,
  };
}
