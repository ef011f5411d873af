import { sum } from 'd3-array';
import { type Confusion, confusionOf, type Decision } from './decision';
import type { Ranking } from './ranking';
import { meanScore, ratio, wilsonInterval } from './ratios';
import type { Scored } from './scored';

export interface ClassMetrics {
  class: string;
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
  /** With two classes: the recall of the positive class, and that of the other. */
  sensitivity?: number | null;
  specificity?: number | null;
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
  const correct = sum(confusion, (counts, k) => counts[k]);
  const byChance = sum(actual, (count, k) => count * predicted[k]);
  const spread = (totals: number[]): number => rows ** 2 - sum(totals, (total) => total ** 2);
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
    rows,
    accuracy: correct / rows,
    accuracyInterval: wilsonInterval(correct, rows),
    balancedAccuracy: meanScore(classes.map(({ recall }) => recall)),
    logLoss: ranking.logLoss,
    brier: ranking.brier,
    auc: ranking.auc,
    kappa: ratio(correct * rows - byChance, rows ** 2 - byChance),
    mcc: ratio(correct * rows - byChance, Math.sqrt(spread(actual) * spread(predicted))),
    macroF1: meanScore(classes.map(({ f1 }) => f1)),
    ...(classes.length === 2 && {
      sensitivity: classes[scored.positive].recall,
      specificity: classes[1 - scored.positive].recall,
    }),
    ...(rule.threshold !== null && { coverage: decided / rows, decidedAccuracy: ratio(correct, decided) }),
    classes,
  };
  return { confusion, metrics };
}
