import { type Side, type Tradeoff, tradeoffOf } from '../evaluation/tradeoff';
import type { ModelKind, TrainingData } from '../models/model';
import { createRandom } from '../numerics/random';
import { countCodes } from '../task/classes';
import type { Dataset } from '../task/dataset';
import { encode } from '../task/encoding';
import { gather, positionsWhere, type Split, trainingPositions } from '../task/folds';
import type { Learned } from './fit-split';

/** Of each class. A recall or a false-alarm rate from so many is within a point of that from all. */
const MOST_ROWS = 10_000;

/** Knuth's selection sampling within each class. */
function samplePositions(labels: Int32Array, seed: number): Int32Array {
  const left = countCodes(labels, 2);
  const wanted = left.map((count) => Math.min(count, MOST_ROWS));
  const random = createRandom([seed]);
  return positionsWhere(labels.length, (at) => {
    const taken = random.uniform() * left[labels[at]]-- < wanted[labels[at]];
    if (taken) wanted[labels[at]]--;
    return taken;
  });
}

/** What each cut-off would do to the split's training rows; null with more than two classes. */
export function trainingTradeoff(
  dataset: Dataset,
  split: Split,
  kind: ModelKind,
  { encoding, parameters }: Learned,
  data: TrainingData,
  poll: () => void,
): Tradeoff | null {
  const { classes, labels, positive } = data;
  if (classes.length > 2) return null;
  const positions = samplePositions(labels, dataset.seed);
  const sampledMatrix = (): TrainingData['matrix'] => {
    if (positions.length === labels.length) return data.matrix;
    const rows = gather(dataset.rows, gather(trainingPositions(dataset.foldOf, split), positions));
    return encode(encoding, dataset.features, rows, poll).matrix;
  };
  const probabilities =
    kind.predictOutOfBag?.(parameters, data, positions, poll) ??
    kind.predict(parameters, sampledMatrix(), poll);
  const counts = countCodes(labels, 2);
  const sideOf = (label: number): Side => {
    const places = positionsWhere(positions.length, (at) => labels[positions[at]] === label);
    return {
      probabilities: new Float64Array(places.length).map((_, at) => probabilities[2 * places[at] + positive]),
      weight: counts[label] / Math.max(1, places.length),
    };
  };
  return tradeoffOf(sideOf(positive), sideOf(1 - positive));
}
