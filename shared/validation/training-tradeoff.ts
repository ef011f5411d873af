import { tradeoffOf, type Side, type Tradeoff } from '../metrics/tradeoff';
import type { ModelKind, TrainingData } from '../models/model';
import { gather } from '../numerics/arrays/positions';
import { drawPositions } from '../numerics/random/draw-positions';
import { createRandom } from '../numerics/random/random';
import { encode } from '../preprocess/encoding';
import { countCodes } from '../table/classes';
import type { Dataset } from '../task/dataset';
import { releaseMatrix } from '../wasm/matrix/design-matrix';
import type { Learned } from './fit-split';

/** Of each class. A recall or a false-alarm rate from so many is within a point of that from all. */
const MOST_ROWS = 10_000;

/** What each cut-off would do to the training `rows`; null with more than two classes. May release their matrix. */
export function trainingTradeoff(
  dataset: Dataset,
  rows: Int32Array,
  kind: ModelKind,
  { encoding, parameters }: Learned,
  data: TrainingData,
  poll: () => void,
): Tradeoff | null {
  const { classes, labels, positive } = data;
  if (classes.length > 2) return null;
  const counts = countCodes(labels, 2);
  const quotas = counts.map((count) => Math.min(count, MOST_ROWS));
  const positions = drawPositions(labels, counts, quotas, createRandom([dataset.seed]));
  const predictSample = (): Float64Array => {
    if (positions.length === labels.length) return kind.predict(parameters, data.matrix, poll);
    releaseMatrix(data.matrix);
    const { matrix } = encode(encoding, dataset.features, gather(rows, positions), poll);
    const predicted = kind.predict(parameters, matrix, poll);
    releaseMatrix(matrix);
    return predicted;
  };
  const probabilities = kind.predictOutOfBag?.(parameters, data, positions, poll) ?? predictSample();
  const sideOf = (label: number): Side => {
    const own = new Float64Array(quotas[label]);
    for (let at = 0, found = 0; found < own.length; at++) {
      own[found] = probabilities[2 * at + positive];
      found += +(labels[positions[at]] === label);
    }
    return { probabilities: own, weight: counts[label] / Math.max(1, own.length) };
  };
  return tradeoffOf(sideOf(positive), sideOf(1 - positive));
}
