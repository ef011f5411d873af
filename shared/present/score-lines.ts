import { formatCount, formatFixed, formatPercent, quote, quoteList } from '../core/format';
import type { Metrics } from '../metrics/metrics';
import type { Grid } from './grid';

interface ScoreLine {
  label: string;
  value: string;
  /** Said beside the value. */
  detail?: string;
  help: string;
}

export function formatAccuracyInterval({ accuracyInterval }: Metrics): string {
  return accuracyInterval.map(formatPercent).join(' to ');
}

/** The overall scores, worded once for the window, the report and the terminal. */
export function scoreLines(metrics: Metrics, positive: string | null): ScoreLine[] {
  const negative = metrics.classes.find((scores) => scores.class !== positive)?.class ?? '';
  const without = metrics.unjudged && `without ${quoteList(metrics.unjudged, 2)}, unseen in training`;
  const lines: (ScoreLine | false)[] = [
    {
      label: 'Accuracy',
      value: formatPercent(metrics.accuracy),
      detail: `95% interval ${formatAccuracyInterval(metrics)}`,
      help: 'The share of rows predicted rightly.',
    },
    metrics.coverage !== undefined && {
      label: 'Coverage',
      value: formatPercent(metrics.coverage),
      help: 'The share of rows that clear the threshold.',
    },
    metrics.decidedAccuracy !== undefined && {
      label: 'Accuracy when decided',
      value: formatPercent(metrics.decidedAccuracy),
      help: 'The share predicted rightly among the rows that clear the threshold.',
    },
    {
      label: 'Balanced accuracy',
      value: formatPercent(metrics.balancedAccuracy),
      detail:
        without ??
        (metrics.classes.some(({ rows }) => rows === 0) ? 'of the classes that have rows' : undefined),
      help: 'The mean recall, in which a rare class counts as much as a common one.',
    },
    positive !== null && {
      label: 'Recall',
      value: formatPercent(metrics.sensitivity ?? null),
      detail: `of ${quote(positive)} found`,
      help: 'The share of the positive class that is found, also called sensitivity.',
    },
    positive !== null && {
      label: 'Specificity',
      value: formatPercent(metrics.specificity ?? null),
      detail: `of ${quote(negative)} cleared`,
      help: 'The share of the other class that raises no false alarm.',
    },
    {
      label: 'Log-loss',
      value: formatFixed(metrics.logLoss),
      help: 'How surprised the model is by the truth; lower is better.',
    },
    {
      label: 'Brier score',
      value: formatFixed(metrics.brier),
      help: 'The mean squared error of the probabilities; lower is better.',
    },
    {
      label: 'AUC',
      value: formatFixed(metrics.auc),
      detail: without ?? (positive === null ? 'mean of each class against the rest' : undefined),
      help: 'How often a row of a class outranks a row of another; 0.5 is guessing.',
    },
    {
      label: 'Kappa',
      value: formatFixed(metrics.kappa),
      help: 'Agreement with the truth beyond chance; 0 is guessing and 1 is perfect.',
    },
    {
      label: 'MCC',
      value: formatFixed(metrics.mcc),
      help: 'Matthews’ correlation of prediction and truth; 0 is guessing and 1 is perfect.',
    },
  ];
  return lines.filter((line) => line !== false);
}

export function classGrid({ classes }: Metrics): Grid {
  // Only survey weights make a count that is not whole.
  const isWeighted = classes.some(({ rows }) => !Number.isInteger(rows));
  return {
    head: ['Class', isWeighted ? 'Weighted rows' : 'Rows', 'Precision', 'Recall', 'F1', 'AUC'],
    rows: classes.map((scores) => [
      scores.class,
      formatCount(scores.rows),
      formatPercent(scores.precision),
      formatPercent(scores.recall),
      formatFixed(scores.f1),
      formatFixed(scores.auc),
    ]),
    nameColumns: 1,
  };
}
