import { group } from 'd3-array';
import type { Comparison, ScoredModel } from '../compare/compare';
import { complexityOf, extraComplexity } from '../compare/complexity';
import { RANK_BY } from '../compare/rank-by';
import {
  formatCount,
  formatFixed,
  formatPercent,
  formatSeconds,
  plural,
  quote,
  quoteList,
  UNDEFINED,
} from '../core/format';
import type { Warning } from '../core/problem';
import type { CutoffRule, DecisionRule } from '../core/work/task';
import type { Model, RankBy } from '../core/work/work';
import type { Criteria } from '../mcmc/types';
import { evaluate, type Evaluation } from '../metrics/metrics';
import type { AnyModelKind } from '../models/model';
import { MODELS } from '../models/registry';
import { isEarlierVersion } from '../pipeline/pipeline';
import type { Result } from '../validation/result';
import { checkVerdict } from './check';
import { totalUnder } from './cutoff';
import { overlaidCurves } from './figures/curves';
import type { Figure } from './figures/figure';
import { gainsFigure } from './figures/gains';
import type { Grid } from './grid';
import { positiveName } from './task-summary';

export interface RankedModel extends Omit<Comparison['ranks'][number], 'index'> {
  id: string;
  name: string;
  evaluation: Evaluation;
  cutoff: number;
  seconds: number;
  /** What is in doubt about the fit, apart from the features that it could not use. */
  doubts: Warning[];
  unusedFeatures: string[];
  /** An earlier version of Sepal fitted it. */
  earlier: boolean;
  criteria?: Criteria;
}

export interface ComparisonView extends Pick<
  Comparison,
  'by' | 'verdict' | 'details' | 'recommends' | 'caveats'
> {
  classes: string[];
  positive: string | null;
  basis: Result['basis'];
  /** The costs or the wanted recall that the cut-offs were chosen for. */
  aim: CutoffRule | null;
  /** Best first. */
  ranked: RankedModel[];
  /** ROC, precision-recall and calibration: of the positive class, or of each class against the rest. */
  curves: { class: string; figures: Figure[] }[];
  gains: Figure | null;
}

export interface FittedModel {
  model: Pick<Model, 'id' | 'name' | 'terms' | 'without'>;
  kind: AnyModelKind;
  result: Result;
  rule: DecisionRule;
}

export function scoredModelOf({ model, kind, result, rule }: FittedModel): ScoredModel {
  const { scored, ranking } = result;
  return {
    name: model.name,
    yardstick: kind.yardstick === true,
    isGuess: kind.guesses === true,
    // The registry lists the plainer and more exact kinds first, and the yardsticks last.
    precedence: MODELS.findIndex(({ id }) => id === kind.id) + extraComplexity(model),
    complexity: complexityOf(kind.id) + extraComplexity(model),
    scored,
    ranking,
    rule,
  };
}

/** With more classes, curves are sent for the rarest, which are the hardest to find. */
const MOST_CURVE_CLASSES = 20;

function overlaidByClass(fitted: FittedModel[], rows: number[]): ComparisonView['curves'] {
  const { classes, positive } = fitted[0].result.scored;
  const rarest = [...classes.keys()].sort((a, b) => rows[a] - rows[b]).slice(0, MOST_CURVE_CLASSES);
  return (classes.length === 2 ? [positive] : rarest).map((k) => {
    const named = fitted.map(({ model, result }, series) => ({
      name: model.name,
      ink: { series },
      curves: result.ranking.curves[k],
    }));
    return { class: classes[k], figures: overlaidCurves(named, `${quote(classes[k])} against the rest`) };
  });
}

function doubtsOf({ warnings, parts: { check } }: Result): Warning[] {
  const doubts = warnings.filter(({ note, code }) => !note && code !== 'features-unused');
  const verdict = check && checkVerdict(check.statistics);
  return verdict?.passed === false ? [...doubts, { code: 'check-failed', message: verdict.message }] : doubts;
}

export function viewComparison(
  { ranks, ...findings }: Comparison,
  fitted: FittedModel[],
  aim: CutoffRule | null,
): ComparisonView {
  const { scored, basis } = fitted[0].result;
  const ranked = ranks.map(({ index, ...rank }): RankedModel => {
    const { model, result, rule } = fitted[index];
    return {
      ...rank,
      id: model.id,
      name: model.name,
      evaluation: evaluate(result.scored, result.ranking, rule),
      cutoff: rule.cutoff,
      seconds: result.seconds,
      doubts: doubtsOf(result),
      // A constant is of no use to any model, and so says nothing about this one.
      unusedFeatures: result.unusedFeatures.filter(
        (name) => !result.fit.preprocessing.constant.includes(name),
      ),
      earlier: isEarlierVersion(result.fit),
      criteria: result.parts.criteria,
    };
  });
  const named = fitted.map(({ model, result }, series) => ({
    name: model.name,
    ink: { series },
    scored: result.scored,
    ranking: result.ranking,
  }));
  return {
    ...findings,
    classes: scored.classes,
    positive: positiveName(scored),
    basis,
    aim,
    ranked,
    curves: overlaidByClass(
      fitted,
      ranked[0].evaluation.metrics.classes.map(({ rows }) => rows),
    ),
    gains: scored.classes.length === 2 ? gainsFigure(named) : null,
  };
}

export const STANDINGS = { best: 'Best', tied: 'No clear difference', worse: 'Clearly worse' };

export function describeStanding({ standing }: RankedModel, recommends: boolean): string {
  if (standing === 'best' && recommends) return 'Recommended';
  return standing ? STANDINGS[standing] : '–';
}

const AGAINST_GUESS = { tied: 'no clear lead over guessing', worse: 'loses to guessing' };

/** "Sound" takes a fit with nothing in doubt, whose held-out log-loss clearly beats guessing. */
export function describeHealth(
  { doubts, unusedFeatures, earlier, againstGuess }: RankedModel,
  by: RankBy,
): string {
  const warnings = doubts.filter(({ code }) => code !== 'check-failed');
  const remarks = [
    warnings.length > 0 && plural(warnings.length, 'warning'),
    unusedFeatures.length > 0 && `could not use ${quoteList(unusedFeatures, 2)}`,
    warnings.length < doubts.length && 'fails its predictive check',
    againstGuess &&
      againstGuess !== 'better' &&
      AGAINST_GUESS[againstGuess] + (by === 'logLoss' ? '' : ' on log-loss'),
    earlier && 'by an earlier version',
  ];
  const text = remarks.filter(Boolean).join('; ') || (againstGuess ? 'sound' : '–');
  return text[0].toUpperCase() + text.slice(1);
}

export function formatScore(
  by: RankBy,
  { score, interval }: Pick<RankedModel, 'score' | 'interval'>,
): [score: string, interval: string] {
  const format = (value: number): string => RANK_BY[by].format(value);
  return [score === null ? UNDEFINED : format(score), interval?.map(format).join(' to ') ?? '–'];
}

interface Companion {
  label: string;
  of: (model: RankedModel) => string;
}

/** The scores shown beside the one that ranks. The user's own measure takes the place of accuracy. */
export function companionScore({
  by,
  positive,
  aim,
}: Pick<ComparisonView, 'by' | 'positive' | 'aim'>): Companion[] {
  const accuracy: Companion = {
    label: 'Accuracy',
    of: ({ evaluation }) => formatPercent(evaluation.metrics.accuracy),
  };
  const auc: Companion[] =
    by === 'auc' ? [] : [{ label: 'AUC', of: ({ evaluation }) => formatFixed(evaluation.metrics.auc) }];
  const plain = by === 'accuracy' ? auc : [...auc, accuracy];
  if (positive === null) return plain;
  const found: Companion = {
    label: 'Recall',
    of: ({ evaluation }) => formatPercent(evaluation.metrics.sensitivity ?? null),
  };
  if (!aim) return [...plain, found];
  const total = totalUnder(aim);
  const chosen: Companion = {
    label: total?.label ?? 'False alarms',
    of({ evaluation: { confusion, metrics } }) {
      const k = metrics.classes.findIndex((scores) => scores.class === positive);
      return total?.of(confusion, k) ?? formatCount(confusion[1 - k][k]);
    },
  };
  return [...auc, chosen, found];
}

export function rankingGrid(
  view: Pick<ComparisonView, 'by' | 'positive' | 'aim' | 'ranked' | 'recommends'>,
): Grid {
  const companions = companionScore(view);
  return {
    head: [
      'Model',
      'Standing',
      'Fit',
      RANK_BY[view.by].label,
      '95% interval',
      ...companions.map(({ label }) => label),
      'Time',
    ],
    rows: view.ranked.map((model) => [
      model.name,
      describeStanding(model, view.recommends),
      describeHealth(model, view.by),
      ...formatScore(view.by, model),
      ...companions.map(({ of }) => of(model)),
      formatSeconds(model.seconds),
    ]),
    nameColumns: 3,
  };
}

/** Fits whose criteria describe the same outcome, and so can be set side by side. */
export function criteriaGroups(ranked: RankedModel[]): { name: string; criteria: Criteria }[][] {
  const fits = ranked.flatMap(({ name, criteria }) => (criteria ? [{ name, criteria }] : []));
  return [...group(fits, ({ criteria }) => criteria.outcomeKey).values()];
}

export function scoresGrid({ ranked }: ComparisonView): Grid {
  return {
    head: ['Model', 'Accuracy', 'Balanced accuracy', 'Log-loss', 'Brier score', 'AUC', 'Kappa', 'MCC'],
    rows: ranked.map(({ name, evaluation: { metrics } }) => [
      name,
      ...[metrics.accuracy, metrics.balancedAccuracy].map(formatPercent),
      ...[metrics.logLoss, metrics.brier, metrics.auc, metrics.kappa, metrics.mcc].map((score) =>
        formatFixed(score),
      ),
    ]),
    nameColumns: 1,
  };
}
