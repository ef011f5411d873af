import type { Tradeoff } from '../metrics/tradeoff';
import { quoteList } from '../core/format';
import type { ModelKind, TrainingData } from '../models/model';
import type { Parts } from '../models/parts';
import type { Settings } from '../core/work/settings';
import { type DesignMatrix, releaseMatrix } from '../wasm/matrix/design-matrix';
import { gather } from '../numerics/arrays/positions';
import { Problem, type Warning } from '../core/problem';
import { isNumeric } from '../table/table';
import type { Dataset } from '../task/dataset';
import { encode, type Encoding, learnEncoding, withFills } from '../preprocess/encoding';
import { gatherTraining, scoredPositions, type Split, splitsOf } from '../task/folds';
import { createContext, type Host } from './context';
import { trainingTradeoff } from './training-tradeoff';

/** All that it takes to predict a new row. */
export interface Learned {
  encoding: Encoding;
  parameters: unknown;
}

export interface SplitOutcome {
  learned: Learned;
  /** Empty but for the final fit. */
  parts: Parts;
  /** For the split's scored rows, in order. */
  probabilities: Float64Array;
  unseen: Uint8Array;
  /** Null with more than two classes. */
  tradeoff: Tradeoff | null;
  unusedFeatures: string[];
  warnings: Warning[];
  /** When standardising and fitting began and ended. */
  span: [start: number, end: number];
}

function featuresSetAside({ features }: Dataset, { terms }: Encoding): Dataset['features'] {
  const used = new Set(terms.map(({ feature }) => feature));
  return features.filter(({ name }) => !used.has(name));
}

export function prepareTraining(
  dataset: Dataset,
  split: Split,
  poll: () => void,
): { encoding: Encoding; data: TrainingData; rows: Int32Array } {
  const { features, classes, positive, foldOf } = dataset;
  const rows = gatherTraining(dataset.rows, foldOf, split);
  const { encoding, matrix } = learnEncoding(features, rows, dataset, poll);
  const labels = gatherTraining(dataset.labels, foldOf, split);
  const groups = dataset.groups && gatherTraining(dataset.groups, foldOf, split);
  const numbersSetAside = featuresSetAside(dataset, encoding)
    .filter(isNumeric)
    .map(({ name }) => name);
  return {
    encoding,
    rows,
    data: { matrix, terms: encoding.terms, numbersSetAside, labels, groups, classes, positive },
  };
}

export async function fitSplit(
  dataset: Dataset,
  split: Split,
  kind: ModelKind,
  settings: Settings,
  host: Host,
): Promise<SplitOutcome> {
  const start = host.now();
  const { encoding, data, rows } = prepareTraining(dataset, split, host.poll);
  if (split.final && encoding.terms.length === 0) {
    const message = `No feature varies over the training rows (${quoteList(encoding.constant)}), so there is nothing to learn from.`;
    throw new Problem('no-features', message);
  }
  const context = createContext(
    { final: split.final, path: [dataset.seed, (split.heldOut ?? -1) + 1] },
    host,
  );
  const { parameters, warnings } = await kind.fit(data, settings, context);
  const end = host.now();

  const description = split.final ? await kind.describe(parameters, data, settings, context) : null;
  const learned = {
    encoding: split.final ? withFills(encoding, dataset.features, rows, host.poll) : encoding,
    parameters,
  };
  const tradeoff = trainingTradeoff(dataset, rows, kind, learned, data, host.poll);
  releaseMatrix(data.matrix);

  const scoredRows = gather(dataset.rows, scoredPositions(dataset.foldOf, split));
  const { matrix, unseen } = encode(encoding, dataset.features, scoredRows, host.poll);
  const probabilities = split.scores ? kind.predict(parameters, matrix, host.poll) : new Float64Array(0);
  releaseMatrix(matrix);
  const unused = new Set([
    ...featuresSetAside(dataset, encoding).map(({ name }) => name),
    ...(description?.unusedFeatures ?? []),
  ]);
  return {
    learned,
    parts: description?.parts ?? {},
    probabilities,
    unseen,
    tradeoff,
    unusedFeatures: dataset.features.map(({ name }) => name).filter((name) => unused.has(name)),
    warnings: [...warnings, ...(description?.warnings ?? [])],
    span: [start, end],
  };
}

export interface ScoredBlock extends Learned {
  matrix: DesignMatrix;
  truth: Int32Array;
}

/** Each scoring fit with the rows that it scored, encoded again. A matrix lasts until the next. */
export function* scoredBlocks(dataset: Dataset, fits: Learned[], poll: () => void): Generator<ScoredBlock> {
  const splits = splitsOf(dataset.validation).filter(({ scores }) => scores);
  for (const [index, fit] of fits.entries()) {
    const positions = scoredPositions(dataset.foldOf, splits[index]);
    const { matrix } = encode(fit.encoding, dataset.features, gather(dataset.rows, positions), poll);
    yield { ...fit, matrix, truth: gather(dataset.labels, positions) };
    releaseMatrix(matrix);
  }
}
