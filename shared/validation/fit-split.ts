import type { Warning } from '../core/problem';
import type { Settings } from '../core/work/settings';
import { missedTerm } from '../models/linear/missed-term';
import type { AnyModelKind, TrainingData } from '../models/model';
import type { Parts } from '../models/parts';
import { gather, valuesAt } from '../numerics/arrays/positions';
import { weightsAt } from '../numerics/statistics/weighted';
import { createContext, type Host, type Span } from '../pipeline/context';
import { predict, type Pipeline } from '../pipeline/pipeline';
import { train, type TrainingRows } from '../pipeline/train';
import { unseenRows } from '../preprocess/coding';
import type { Rows } from '../preprocess/rows';
import type { Column } from '../table/table';
import type { Dataset } from '../task/dataset';
import { gatherTraining, scoredPositions, trainingPositions, type Split } from '../task/folds';
import { startTiming } from './timing';

export interface SplitOutcome {
  fit: Pipeline;
  /** Empty but for the final fit. */
  parts: Parts;
  /** For the split's scored rows, in order. */
  probabilities: Float64Array;
  truth: Int32Array;
  weights?: Float64Array;
  unseen: Uint8Array;
  unusedFeatures: string[];
  warnings: Warning[];
  /** Of preprocessing and fitting. */
  spans: Span[];
}

export function trainingRows(dataset: Dataset, split: Split): TrainingRows {
  const { features, classes, positive, baselines, gappy, missing, terms, foldOf } = dataset;
  const [index, labels] = [dataset.rows, dataset.labels].map((all) => gatherTraining(all, foldOf, split));
  const groups = dataset.groups && gatherTraining(dataset.groups, foldOf, split);
  const weights = dataset.weights && weightsAt(dataset.weights, trainingPositions(foldOf, split));
  const key = dataset.key && `${dataset.key} ${split.heldOut}`;
  return {
    key,
    columns: features,
    index,
    labels,
    groups,
    weights,
    classes,
    positive,
    baselines,
    gappy,
    missing,
    terms,
  };
}

/** The rows that the split scores, with their classes. */
export function scoredRowsOf(
  { features, rows, labels, foldOf }: Dataset,
  split: Split,
): Rows<Column> & { truth: Int32Array } {
  const positions = scoredPositions(foldOf, split);
  return { columns: features, index: gather(rows, positions), truth: gather(labels, positions) };
}

export async function fitSplit(
  dataset: Dataset,
  split: Split,
  kind: AnyModelKind,
  settings: Settings,
  host: Host,
): Promise<SplitOutcome> {
  const { final } = split;
  const { poll } = host;
  const timing = startTiming(host);
  const training = trainingRows(dataset, split);
  const context = createContext({ final, path: [dataset.seed, (split.heldOut ?? -1) + 1] }, timing.host);
  const { fit, warnings, tuning, data } = await train(kind, settings, training, context);
  const spans = timing.stop();

  const used = { ...settings, ...tuning?.chosen };
  const description = final ? await kind.describe?.(fit.parameters, data, used, context) : undefined;
  // A model that takes terms has a design matrix for its input. The test does not hold under survey weights.
  const missed = final && kind.takesTerms && !dataset.weights ? missedTerm(data as TrainingData, poll) : [];
  kind.input.release?.(data);
  if (final && kind.input.finish) fit.preprocessing = kind.input.finish(fit.preprocessing, training, poll);

  const scored = scoredRowsOf(dataset, split);
  const unused = new Set([...fit.preprocessing.unused, ...(description?.unusedFeatures ?? [])]);
  return {
    fit,
    parts: { ...description?.parts, ...(final && tuning && { tuning }) },
    probabilities: predict(fit, scored, poll),
    truth: scored.truth,
    weights: dataset.weights && valuesAt(dataset.weights, scoredPositions(dataset.foldOf, split)),
    unseen: unseenRows(fit.preprocessing.codings, scored),
    unusedFeatures: dataset.features.map(({ name }) => name).filter((name) => unused.has(name)),
    warnings: [...warnings, ...(description?.warnings ?? []), ...missed],
    spans,
  };
}
