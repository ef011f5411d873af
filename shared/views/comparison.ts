import { group } from 'd3-array';
import type { Comparison, Contender } from '../compare/compare';
import { RANK_BY, type RankBy } from '../compare/rank-by';
import { evaluate, type Evaluation } from '../evaluation/metrics';
import { overlaidCurves } from '../figures/curves';
import type { Figure } from '../figures/figure';
import { gainsFigure } from '../figures/gains';
import type { Result } from '../fitting/result';
import { formatFixed, formatPercent, formatSeconds, plural, quote, quoteList, UNDEFINED } from '../format';
import type { ModelKind } from '../models/model';
import type { Criteria } from '../models/parts';
import type { Warning } from '../problem';
import type { DecisionRule } from '../task/task';
import type { Model } from '../work';
import type { Grid } from './grid';
import { positiveName } from './task-summary';

export interface Placing extends Omit<Comparison['places'][number], 'index'> {
  id: string;
  name: string;
  evaluation: Evaluation;
  cutoff: number;
  seconds: number;
  /** What is in doubt about the fit, apart from the features that it could not use. */
  doubts: Warning[];
  unusedFeatures: string[];
  criteria?: Criteria;
}

export interface ComparisonView extends Pick<Comparison, 'by' | 'verdict' | 'caveats'> {
  classes: string[];
  positive: string | null;
  basis: Result['basis'];
  /** Best first. */
  placings: Placing[];
  /** ROC, precision-recall and calibration: of the positive class, or of each class against the rest. */
  curves: { class: string; figures: Figure[] }[];
  gains: Figure | null;
}

export interface Entrant {
  model: Pick<Model, 'id' | 'name'>;
  kind: ModelKind;
  result: Result;
  rule: DecisionRule;
}

export function contenderOf({ model, kind, result, rule }: Entrant): Contender {
  const { scored, ranking } = result;
  return {
    name: model.name,
    yardstick: kind.yardstick === true,
    isGuess: kind.guesses === true,
    scored,
    ranking,
    rule,
  };
}

/** With more classes, curves are sent for the rarest, which are the hardest to find. */
const MOST_CURVE_CLASSES = 20;

function overlaidByClass(entrants: Entrant[], rows: number[]): ComparisonView['curves'] {
  const { classes, positive } = entrants[0].result.scored;
  const rarest = [...classes.keys()].sort((a, b) => rows[a] - rows[b]).slice(0, MOST_CURVE_CLASSES);
  return (classes.length === 2 ? [positive] : rarest).map((k) => {
    const named = entrants.map(({ model, result }, series) => ({
      name: model.name,
      ink: { series },
      curves: result.ranking.curves[k],
    }));
    return { class: classes[k], figures: overlaidCurves(named, `${quote(classes[k])} against the rest`) };
  });
}

export function viewComparison(
  { by, verdict, caveats, places }: Comparison,
  entrants: Entrant[],
): ComparisonView {
  const { scored, basis } = entrants[0].result;
  const placings = places.map(({ index, ...place }): Placing => {
    const { model, result, rule } = entrants[index];
    return {
      ...place,
      id: model.id,
      name: model.name,
      evaluation: evaluate(result.scored, result.ranking, rule),
      cutoff: rule.cutoff,
      seconds: result.seconds,
      doubts: result.warnings.filter(({ note, code }) => !note && code !== 'features-unused'),
      // A constant is of no use to any model, and so says nothing about this one.
      unusedFeatures: result.unusedFeatures.filter((name) => !result.encoding.constant.includes(name)),
      criteria: result.parts.criteria,
    };
  });
  const named = entrants.map(({ model, result }, series) => ({
    name: model.name,
    ink: { series },
    scored: result.scored,
    ranking: result.ranking,
  }));
  return {
    by,
    verdict,
    caveats,
    classes: scored.classes,
    positive: positiveName(scored),
    basis,
    placings,
    curves: overlaidByClass(
      entrants,
      placings[0].evaluation.metrics.classes.map(({ rows }) => rows),
    ),
    gains: scored.classes.length === 2 ? gainsFigure(named) : null,
  };
}

export const STANDINGS = { best: 'Best', tied: 'No clear difference', worse: 'Clearly worse' };

export function describeHealth({
  doubts,
  unusedFeatures,
}: Pick<Placing, 'doubts' | 'unusedFeatures'>): string {
  const unused = unusedFeatures.length > 0 && `could not use ${quoteList(unusedFeatures, 2)}`;
  const text =
    [doubts.length > 0 && plural(doubts.length, 'warning'), unused].filter(Boolean).join('; ') || 'sound';
  return text[0].toUpperCase() + text.slice(1);
}

export function formatScore(
  by: RankBy,
  { score, interval }: Pick<Placing, 'score' | 'interval'>,
): [score: string, interval: string] {
  const format = (value: number): string => RANK_BY[by].format(value);
  return [score === null ? UNDEFINED : format(score), interval?.map(format).join(' to ') ?? '–'];
}

/** The score shown beside the one that ranks. */
export function companionScore({
  by,
  positive,
}: Pick<ComparisonView, 'by' | 'positive'>): { label: string; of: (placing: Placing) => string }[] {
  const accuracy = {
    label: 'Accuracy',
    of: ({ evaluation }: Placing) => formatPercent(evaluation.metrics.accuracy),
  };
  const found = {
    label: 'Recall',
    of: ({ evaluation }: Placing) => formatPercent(evaluation.metrics.sensitivity ?? null),
  };
  return [...(by === 'accuracy' ? [] : [accuracy]), ...(positive === null ? [] : [found])];
}

export function rankingGrid(view: Pick<ComparisonView, 'by' | 'positive' | 'placings'>): Grid {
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
    rows: view.placings.map((placing) => [
      placing.name,
      placing.standing ? STANDINGS[placing.standing] : '–',
      describeHealth(placing),
      ...formatScore(view.by, placing),
      ...companions.map(({ of }) => of(placing)),
      formatSeconds(placing.seconds),
    ]),
    nameColumns: 3,
  };
}

/** Fits whose criteria describe the same outcome, and so can be set side by side. */
export function criteriaGroups(placings: Placing[]): { name: string; criteria: Criteria }[][] {
  const fits = placings.flatMap(({ name, criteria }) => (criteria ? [{ name, criteria }] : []));
  return [...group(fits, ({ criteria }) => criteria.outcomeKey).values()];
}

/** The ranking at full precision, for a spreadsheet. */
export function rankingRecords({ by, basis, placings }: ComparisonView): (string | number | null)[][] {
  const scores = ['logLoss', 'accuracy', 'balancedAccuracy', 'auc', 'brier', 'kappa', 'mcc'] as const;
  const head = [
    'rank',
    'model',
    'standing',
    'scoredOn',
    'rankedBy',
    'lower95',
    'upper95',
    ...scores,
    'seconds',
    'unusedFeatures',
    'warnings',
  ];
  const rows = placings.map(
    ({ name, standing, interval, evaluation, seconds, unusedFeatures, doubts }, place) => [
      place + 1,
      name,
      standing && STANDINGS[standing],
      basis,
      by,
      ...(interval ?? [null, null]),
      ...scores.map((score) => evaluation.metrics[score]),
      seconds,
      unusedFeatures.join('; '),
      doubts.map(({ message }) => message).join(' '),
    ],
  );
  return [head, ...rows];
}

export function scoresGrid({ placings }: ComparisonView): Grid {
  return {
    head: ['Model', 'Accuracy', 'Balanced accuracy', 'Log-loss', 'Brier score', 'AUC', 'Kappa', 'MCC'],
    rows: placings.map(({ name, evaluation: { metrics } }) => [
      name,
      ...[metrics.accuracy, metrics.balancedAccuracy].map(formatPercent),
      ...[metrics.logLoss, metrics.brier, metrics.auc, metrics.kappa, metrics.mcc].map((score) =>
        formatFixed(score),
      ),
    ]),
    nameColumns: 1,
  };
}
