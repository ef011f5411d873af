import { formatNumber } from '../../core/format';
import type { Remedy, Warning } from '../../core/problem';
import type { Search } from '../../numerics/optimize/line-search';
import { tidy } from '../../numerics/scalars/tidy';
import type { Coded, CodedDesign } from '../../preprocess/design/coded';
import { linearModel, outcomeRows, type LinearModel, type OutcomeRows } from '../linear/linear-model';
import { findOptimum, workOf } from '../linear/optimum';
import { L2_SETTING, penalize, withPenalty, type Penalized, type PenaltySettings } from '../linear/penalized';
import { findSeparation, separationByTerm } from '../linear/separation';
import { describeSeparation } from '../linear/separation-warning';
import type { Fit, FitContext, TrainingData } from '../model';
import { canHoldOut } from '../tuning/inner-folds';
import { choosePenalty } from '../tuning/penalty';
import { CHOOSING, stage } from '../tuning/tunable';
import { findFirthOptimum, firthWork } from './firth';
import { shrinkLevels } from './levels/shrink';

/** A null penalty is chosen from the training rows. */
export type LogisticSettings = { l2: number | null; standardize: boolean };

/** With coded levels, each vector of weights ends with their effects. */
export interface LogisticModel extends LinearModel {
  /** What the automatic penalty came to, or `lasso` for any elastic net; absent where a ridge was given. */
  estimator?: 'maximum-likelihood' | 'firth' | 'tuned' | 'lasso';
  /** The penalty on the levels of each coded category. */
  ridges?: number[];
}

export const AUTOMATIC: Remedy = { label: 'Choose the penalty automatically', settings: { l2: null } };

/** The usual rule of thumb for maximum likelihood (Peduzzi and others, 1996). */
const EVENTS_A_SLOPE = 10;
/** So few terms hold up on fewer events (Vittinghoff and McCulloch, 2007), and are read one by one. */
const FEW_TERMS = 10;
const FEWEST_EVENTS_A_SLOPE = 2;
/** Nobody reads so many p-values, and looking for separation among them is slow. */
const MOST_SLOPES = 200;
/** Multiplications in one evaluation of Firth's objective; it takes about ten. */
const MOST_FIRTH_WORK = 2e9;

/** `events` counts the rows outside the commonest class. */
export function hasManyTerms(terms: number, classes: number, events: number): boolean {
  const slopes = terms * (classes - 1);
  if (terms < 2) return false;
  return (
    slopes > MOST_SLOPES || events < slopes * (terms > FEW_TERMS ? EVENTS_A_SLOPE : FEWEST_EVENTS_A_SLOPE)
  );
}

function rowsHaveManyTerms({ matrix, outcomes, counts }: OutcomeRows): boolean {
  return hasManyTerms(matrix.columns, outcomes, matrix.rows - Math.max(...counts));
}

function stalledWarning(l2: number): Warning {
  const stronger = Math.min(tidy(Math.max(1, 10 * l2), Math.floor), L2_SETTING.max);
  return {
    code: 'not-converged',
    message: 'The fit stopped short of its optimum, which the data barely determine.',
    remedy: {
      label: `Use a penalty of ${formatNumber(stronger, 1)}`,
      settings: { l2: stronger, standardize: true },
    },
  };
}

function fitAt(
  data: TrainingData,
  problem: Penalized,
  { position, converged }: Search,
  l2: number,
): Fit<LogisticModel> {
  return {
    parameters: linearModel(data, problem.rows, position.point),
    warnings: converged ? [] : [stalledWarning(l2)],
  };
}

function fitPenalized(
  data: TrainingData,
  settings: PenaltySettings,
  { poll, progress }: FitContext,
): Fit<LogisticModel> {
  const problem = penalize(data, settings, poll);
  return fitAt(data, problem, findOptimum(problem, progress), settings.l2);
}

function chosenAs(
  estimator: LogisticModel['estimator'],
  fit: Fit<LogisticModel>,
  ...notes: Warning[]
): Fit<LogisticModel> {
  return { ...fit, parameters: { ...fit.parameters, estimator }, warnings: [...fit.warnings, ...notes] };
}

function fitTuned(data: TrainingData, standardize: boolean, context: FitContext): Fit<LogisticModel> {
  const tuning = canHoldOut(data)
    ? choosePenalty(data, standardize, stage(context, 0, CHOOSING), true)
    : undefined;
  const fit = fitPenalized(data, { l2: tuning?.chosen.l2 ?? 1, standardize }, stage(context, CHOOSING, 1));
  return tuning ? chosenAs('tuned', { ...fit, tuning }) : fit;
}

/** Maximum likelihood where the rows bear it, Firth's where they separate, and a tuned penalty for many terms. */
function fitAutomatic(data: TrainingData, standardize: boolean, context: FitContext): Fit<LogisticModel> {
  const { poll, progress, final } = context;
  const problem = penalize(data, { l2: 0, standardize }, poll);
  const { outcomes } = problem.rows;
  if (rowsHaveManyTerms(problem.rows)) return fitTuned(data, standardize, context);

  // The search for a maximum that does not exist is long, and a fold need not say how far the separation goes.
  let separation = !final && outcomes > 1 ? separationByTerm(problem) : null;
  if (!separation) {
    const top = findOptimum(problem, progress);
    separation = outcomes > 1 ? findSeparation(problem, top.position) : null;
    if (!separation) return chosenAs('maximum-likelihood', fitAt(data, problem, top, 0));
  }
  if (firthWork(workOf(problem)) > MOST_FIRTH_WORK) return fitTuned(data, standardize, context);

  const start = findOptimum(withPenalty(problem, 1)).position.point;
  const message = `${describeSeparation(separation, data)}, so the fit is by Firth’s method, which keeps the estimates finite.`;
  const notes: Warning[] = final ? [{ code: 'separation', message, note: true }] : [];
  return chosenAs('firth', fitAt(data, problem, findFirthOptimum(problem, start, final), 0), ...notes);
}

/** The levels find their own penalties. That of the other terms is slight, unless they are many. */
function fitWithLevels(
  data: TrainingData,
  coded: Coded,
  settings: LogisticSettings,
  context: FitContext,
): Fit<LogisticModel> {
  const tuning =
    settings.l2 === null && rowsHaveManyTerms(outcomeRows(data)) && canHoldOut(data)
      ? choosePenalty(data, settings.standardize, stage(context, 0, 0.5), true)
      : undefined;
  const l2 = settings.l2 ?? tuning?.chosen.l2 ?? 1;
  const problem = penalize(data, { ...settings, l2 }, context.poll);
  const search = shrinkLevels(problem, coded, stage(context, tuning ? 0.5 : 0, 1).progress);
  const { parameters, warnings } = fitAt(data, problem, search, l2);
  const fit = { parameters: { ...parameters, ridges: search.ridges }, warnings };
  return tuning ? chosenAs('tuned', { ...fit, tuning }) : fit;
}

export function fitLogistic(
  data: TrainingData<CodedDesign>,
  { l2, standardize }: LogisticSettings,
  context: FitContext,
): Fit<LogisticModel> {
  if (data.coded) return fitWithLevels(data, data.coded, { l2, standardize }, context);
  return l2 === null
    ? fitAutomatic(data, standardize, context)
    : fitPenalized(data, { l2, standardize }, context);
}
