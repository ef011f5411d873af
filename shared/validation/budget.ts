import { sort, sum } from 'd3-array';
import { quote, quoteList } from '../core/format';
import { attemptNow, Problem, type Warning } from '../core/problem';
import { defaultSettings, type Settings } from '../core/work/settings';
import type { Validation } from '../core/work/task';
import type { AnyModelKind } from '../models/model';
import { findModel, MODELS } from '../models/registry';
import { checkTakesWeights } from '../pipeline/train';
import { orderClasses } from '../task/class-order';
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
/** Sampled models are for their intervals, and seldom predict best, so they run only if the whole is then this short. */
const SAMPLING_SECONDS = 7;

/** Throws a `Problem` where the kind of model is not meant for such a task. It is then skipped, which is no fault. */
function checkApplies({ classes, ordered, validation, weights }: Dataset, kind: AnyModelKind): void {
  if (weights) checkTakesWeights(kind);
  if (kind.blends && validation.plan !== 'cv')
    throw new Problem('blend-needs-folds', NEEDS_FOLDS, CROSS_VALIDATE);
  if (kind.needsOrder && !ordered) {
    const advice =
      classes.length > 2
        ? 'If these have one, say so under the classes, and put the lowest first.'
        : 'For two classes, use logistic regression.';
    throw new Problem(
      'not-ordered',
      `${kind.label} needs three or more classes that have an order. ${advice}`,
      orderClasses(classes),
    );
  }
}

/** Null for a kind of model that applies to the task. */
export function whySkipped(dataset: Dataset, kind: string): Warning | null {
  const checked = attemptNow(() => checkApplies(dataset, findModel(kind)));
  return checked.ok ? null : { ...checked.problem, note: true };
}

/**
 * About how long all of a model's splits take on one thread, from the task's size alone and so the same on any computer.
 * Throws a `Problem` where the model cannot take the task.
 */
export function estimateSeconds(
  dataset: Dataset,
  kind: AnyModelKind,
  settings: Settings,
  cutoffFolds: boolean,
): number {
  const { size, validation, terms = [] } = dataset;
  checkApplies(dataset, kind);
  if (terms.length > 0 && !kind.takesTerms) {
    const able = MODELS.filter(({ takesTerms }) => takesTerms).map(({ label }) => label);
    throw new Problem(
      'bad-term',
      `${quote(kind.label)} takes no interactions, curves or bands. Those are for ${quoteList(able)}.`,
    );
  }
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

/** The kinds that are meant for such a task, however long they would take. */
export function kindsFor({ ordered }: Pick<Dataset, 'ordered'>): AnyModelKind[] {
  return MODELS.filter(({ needsOrder }) => ordered || !needsOrder);
}

/** The kinds that fit the budget at their defaults, cheapest first. The first kind always runs, if it can. */
export function withinBudget(dataset: Dataset, cutoffFolds: boolean): Budgeted {
  const { size } = dataset;
  const skipped = new Map<AnyModelKind, Skipped>();
  const skip = (kind: AnyModelKind, reason: string, seconds: number | null): unknown =>
    skipped.set(kind, { model: kind.id, label: kind.label, reason, seconds });

  const usable: { kind: AnyModelKind; seconds: number }[] = [];
  for (const kind of kindsFor(dataset)) {
    const cost = attemptNow(() =>
      estimateSeconds(dataset, kind, defaultSettings(kind.settings), cutoffFolds),
    );
    if (!cost.ok) skip(kind, cost.problem.message, null);
    else if (kind.numbersOnly && 2 * size.numberTerms < size.features)
      skip(kind, 'It takes numbers only, and most of the features are categories.', cost.value);
    else usable.push({ kind, seconds: cost.value });
  }

  const samples = sum(usable, ({ seconds }) => seconds) <= SAMPLING_SECONDS;
  let spent = 0;
  for (const { kind, seconds } of sort(usable, (one) => one.seconds)) {
    const fits = kind.predictDraw ? samples : spent + seconds <= budgetSeconds(size);
    if (fits || kind === MODELS[0] || kind.blends) spent += seconds;
    else
      skip(
        kind,
        kind.predictDraw ? 'Bayesian models run unasked only on small tables.' : 'It would take too long.',
        seconds,
      );
  }
  return {
    models: kindsFor(dataset)
      .filter((kind) => !skipped.has(kind))
      .map(({ id }) => id),
    skipped: MODELS.flatMap((kind) => skipped.get(kind) ?? []),
  };
}
