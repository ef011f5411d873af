import { formatCount, formatFixed, formatPercent, plural, quote } from '../../core/format';
import type { Estimate } from '../../explain/score-intervals';
import type { Segment, WorstSegment } from '../../explain/segments';
import { estimateSeries, type PlacedEstimate } from '../figures/estimates';
import type { Figure } from '../figures/figure';
import type { Grid } from '../grid';
import { formatChance, nameClass, type Subject } from './chance';
import { formatEstimate } from './estimate';

export interface SegmentsView {
  column: string;
  /** A sentence for each segment that is clearly served worse. */
  warnings: string[];
  /** Said where there is none. */
  summary: string;
  figures: Figure[];
  grid: Grid;
  caption: string;
}

/** What the rows are, and what is predicted for them. */
export interface Setting extends Subject {
  positive: string | null;
  /** As in "held-out rows". */
  basis: string;
}

const twoPlaces = (value: number | null): string => formatFixed(value, 2);

export function describeWorse({ column, level, rows, shortfall }: WorstSegment, subject: Subject): string {
  const where = `Where ${quote(column)} is ${quote(level)} (${plural(rows, 'row')})`;
  const name = nameClass(shortfall.class, subject);
  const { value, against } = shortfall;
  return shortfall.in === 'ranking'
    ? `${where}, the model is clearly worse at picking out ${name}: its AUC is ${twoPlaces(value)}, against ${twoPlaces(against)} in the other segments.`
    : `${where}, the model clearly ${value > against ? 'under' : 'over'}states the chance of ${name}: it says ${formatChance(against)}, and the rate is ${formatChance(value)}.`;
}

/** Parts the model's rate from the observed one, in rows of the chart. */
const NUDGE = 0.12;

/** One estimate to a row of the chart, `nudge` below its middle. */
const placed = (estimates: (Estimate | null)[], nudge: number = 0): PlacedEstimate[] =>
  estimates.flatMap((estimate, place) => (estimate ? [{ ...estimate, place: place + nudge }] : []));

const accuracyOf = ({ metrics }: Segment): Estimate => ({
  value: metrics.accuracy,
  interval: metrics.accuracyInterval,
});

function figuresOf(column: string, segments: Segment[], setting: Setting): Figure[] {
  const y = { title: column, names: segments.map(({ level }) => level) };
  if (setting.positive === null) {
    const series = estimateSeries({ name: 'Accuracy', ink: 'accent' }, placed(segments.map(accuracyOf)), 'y');
    const caption = 'The bars are 95% intervals.';
    return [{ title: `Accuracy by ${column}`, caption, x: { title: 'Accuracy (%)', max: 100 }, y, series }];
  }
  const own = segments.flatMap(({ positive }) => positive ?? []);
  return [
    {
      title: 'Observed and predicted rates',
      caption: 'A prediction far outside the bar, which is a 95% interval, is off for that segment.',
      x: { title: `Share of ${nameClass(setting.positive, setting)} (%)`, min: 0 },
      y,
      series: [
        ...estimateSeries(
          { name: 'Model', ink: 'accent' },
          own.map(({ predicted }, place) => ({ place: place - NUDGE, value: predicted })),
          'y',
        ),
        ...estimateSeries(
          { name: 'Observed', ink: 'muted' },
          placed(
            own.map(({ rate }) => rate),
            NUDGE,
          ),
          'y',
        ),
      ],
    },
    {
      title: 'AUC within each segment',
      caption: 'How well the model ranks the rows of one segment; 0.5 is guessing.',
      x: { title: 'AUC', max: 1 },
      y,
      series: estimateSeries({ name: 'AUC', ink: 'accent' }, placed(own.map(({ auc }) => auc)), 'y', 1),
      empty: 'No segment has rows of both classes.',
    },
  ];
}

function cellsOf(segment: Segment): string[] {
  const { metrics, positive } = segment;
  if (!positive) {
    return [
      formatEstimate(accuracyOf(segment), formatPercent),
      formatPercent(metrics.balancedAccuracy),
      twoPlaces(metrics.auc),
      formatFixed(metrics.logLoss),
    ];
  }
  return [
    formatEstimate(positive.rate, formatChance),
    formatChance(positive.predicted),
    formatEstimate(positive.auc, twoPlaces),
    formatEstimate(positive.recall, formatChance),
    formatPercent(metrics.specificity ?? null),
    twoPlaces(metrics.calibration?.slope ?? null),
  ];
}

export function viewSegments(column: string, segments: Segment[], setting: Setting): SegmentsView {
  const scores =
    setting.positive === null
      ? ['Accuracy', 'Balanced accuracy', 'AUC', 'Log-loss']
      : ['Observed', 'Predicted', 'AUC', 'Recall', 'Specificity', 'Calibration slope'];
  const warnings = segments.flatMap(({ level, rows, servedWorse }) =>
    servedWorse ? describeWorse({ column, level, rows, shortfall: servedWorse }, setting) : [],
  );
  return {
    column,
    warnings,
    summary:
      warnings.length > 0 ? '' : `No segment of ${quote(column)} is clearly served worse than the others.`,
    figures: figuresOf(column, segments, setting),
    grid: {
      head: [column, 'Rows', ...scores],
      rows: segments.map((segment) => [segment.level, formatCount(segment.rows), ...cellsOf(segment)]),
      nameColumns: 1,
    },
    caption: `From the same ${setting.basis} predictions as the other scores, with 95% intervals in brackets.`,
  };
}
