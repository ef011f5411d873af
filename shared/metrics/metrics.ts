import { sum } from 'd3-array';
import { accuracyInterval } from './accuracy-interval';
import type { Calibration } from './calibration';
import { agreement, balancedAccuracy, meanOverClasses } from './class-totals';
import { confusionOf, type Confusion, type Decision } from './decision';
import { overallAuc, type Ranking } from './ranking';
import { ratio } from './ratios';
import type { Scored } from './scored';

export interface ClassMetrics {
  class: string;
  /** Under survey weights, their weight. */
  rows: number;
  precision: number | null;
  recall: number | null;
  f1: number | null;
  auc: number | null;
}

/** Null stands for undefined. */
export interface Metrics {
  rows: number;
  accuracy: number;
  accuracyInterval: [number, number];
  balancedAccuracy: number | null;
  logLoss: number;
  brier: number;
  auc: number | null;
  kappa: number | null;
  mcc: number | null;
  macroF1: number | null;
  /** The classes that balanced accuracy, AUC and macro F1 leave out, where there are any. */
  unjudged?: string[];
  /** With two classes: the recall of the positive class, and that of the other. */
  sensitivity?: number | null;
  specificity?: number | null;
  calibration?: Calibration;
  /** With a threshold: the share of rows that are decided, and the accuracy among them. */
  coverage?: number;
  decidedAccuracy?: number | null;
  classes: ClassMetrics[];
}

export interface Evaluation {
  confusion: Confusion;
  metrics: Metrics;
}

/** An undecided row is wrong in every score but `decidedAccuracy`. */
export function evaluate(scored: Scored, ranking: Ranking, rule: Decision): Evaluation {
  const confusion = confusionOf(scored, rule);
  const actual = confusion.map((counts) => sum(counts));
  const predicted = confusion[0].map((_, column) => sum(confusion, (counts) => counts[column]));
  const rows = sum(actual);
  const totals = { actual, predicted, found: confusion.map((counts, k) => counts[k]) };
  const { unjudged } = ranking;
  const correct = sum(totals.found);
  const classes = scored.classes.map((name, k) => ({
    class: name,
    rows: actual[k],
    precision: ratio(confusion[k][k], predicted[k]),
    recall: ratio(confusion[k][k], actual[k]),
    f1: ratio(2 * confusion[k][k], actual[k] + predicted[k]),
    auc: ranking.curves[k].auc,
  }));
  const decided = sum(predicted.slice(0, classes.length));
  const metrics: Metrics = {
    rows: scored.truth.length,
    accuracy: correct / rows,
    accuracyInterval: accuracyInterval(scored, rule, correct),
    balancedAccuracy: balancedAccuracy(totals, unjudged),
    logLoss: ranking.logLoss,
    brier: ranking.brier,
    auc: overallAuc(ranking.curves, scored.positive),
    ...agreement(totals),
    macroF1: meanOverClasses(
      classes.map(({ rows, f1 }) => (rows > 0 ? f1 : null)),
      unjudged,
    ),
    ...(unjudged.length > 0 && { unjudged: unjudged.map((k) => scored.classes[k]) }),
    ...(classes.length === 2 && {
      sensitivity: classes[scored.positive].recall,
      specificity: classes[1 - scored.positive].recall,
      calibration: ranking.calibration,
    }),
    ...(rule.threshold !== null && { coverage: decided / rows, decidedAccuracy: ratio(correct, decided) }),
    classes,
  };
  return { confusion, metrics };
}

/** The accuracy of always naming the commonest class. */
export function commonestShare({ classes, rows }: Metrics): number {
  return Math.max(...classes.map((scores) => scores.rows)) / rows;
}
