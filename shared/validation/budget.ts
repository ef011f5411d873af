import { sort } from 'd3-array';
import { attemptNow, Problem } from '../core/problem';
import { defaultSettings, type Settings } from '../core/work/settings';
import type { Validation } from '../core/work/task';
import type { AnyModelKind } from '../models/model';
import { MODELS } from '../models/registry';
import type { Dataset } from '../task/dataset';
import { splitsOf } from '../task/folds';
import { CROSS_VALIDATE } from '../task/remedies';
import type { ProblemSize } from '../task/size';
import { NEEDS_FOLDS } from './blend';
import { CUTOFF_FOLDS } from './cutoff-folds';
/** A kind of model that a comparison leaves for the user to ask for. */
export interface Skipped {
  model: string;
  label: string;
  reason: string;
  /** On one thread; null where it cannot be fitted at all. */
  seconds: number | null;
}

export interface Budgeted {
  /** Ids, in the order of `MODELS`. */
  models: string[];
  skipped: Skipped[];
}

const [LEAST_SECONDS, MOST_SECONDS] = [16, 70];
const SECONDS_A_CELL = 2e-4;
/** A sampled model is for its intervals, and seldom predicts best, so it runs only while the whole is this short. */
const SAMPLING_SECONDS = 7;

/**
 * About how long all of a model's splits take on one thread, from the task's size alone and so the same on any computer.
 * Throws a `Problem` where the model cannot take the task.
 */
export function estimateSeconds(
  { size, validation }: Dataset,
  kind: AnyModelKind,
  settings: Settings,
  cutoffFolds: boolean,
): number {
  if (kind.blends && validation.plan !== 'cv')
    throw new Problem('blend-needs-folds', NEEDS_FOLDS, CROSS_VALIDATE);
  const { seconds, foldSeconds = seconds } = kind.estimate(size, settings);
  const splits = countSplits(validation, cutoffFolds);
  return seconds + (splits - 1) * foldSeconds + splits * kind.input.seconds(size);
}

export function countSplits(validation: Validation, cutoffFolds: boolean): number {
  return splitsOf(validation).length + (cutoffFolds ? CUTOFF_FOLDS : 0);
}

/** What a whole comparison may take on one thread. Those who have a large table expect to wait longer. */
export function budgetSeconds({ rows, features }: ProblemSize): number {
  return Math.min(MOST_SECONDS, LEAST_SECONDS + SECONDS_A_CELL * rows * features);
}

/** The kinds that fit the budget at their defaults, cheapest first. The first kind always runs, if it can. */
export function withinBudget(dataset: Dataset, cutoffFolds: boolean): Budgeted {
  const { features, numberTerms } = dataset.size;
  const costs = MODELS.map((kind) => ({
    kind,
    cost: attemptNow(() => estimateSeconds(dataset, kind, defaultSettings(kind.settings), cutoffFolds)),
  }));
  const skipped = new Map<AnyModelKind, Skipped>();
  let spent = 0;
  for (const { kind, cost } of sort(
    costs,
    ({ kind }) => kind.predictDraw !== undefined,
    ({ cost }) => (cost.ok ? cost.value : 0),
  )) {
    const skip = (reason: string): unknown =>
      skipped.set(kind, { model: kind.id, label: kind.label, reason, seconds: cost.ok ? cost.value : null });
    if (!cost.ok) skip(cost.problem.message);
    else if (kind.numbersOnly && 2 * numberTerms < features)
      skip('It takes numbers only, and most of the features are categories.');
    else if (
      spent + cost.value > (kind.predictDraw ? SAMPLING_SECONDS : budgetSeconds(dataset.size)) &&
      kind !== MODELS[0] &&
      !kind.blends
    )
      skip('It would take too long.');
    else spent += cost.value;
  }
  return {
    models: MODELS.filter((kind) => !skipped.has(kind)).map(({ id }) => id),
    skipped: MODELS.flatMap((kind) => skipped.get(kind) ?? []),
  };
}
