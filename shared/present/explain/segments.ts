import { ABSENT, formatCount, formatFixed, formatPercent, plural, quote, sentences } from '../../core/format';
import type { Task } from '../../core/work/task';
import { cutoffGaps, type CutoffGap } from '../../explain/cutoff-gaps';
import type { Estimate } from '../../explain/score-intervals';
import type { Segment, WorstSegment } from '../../explain/segments';
import { FEWEST_OF_CLASS } from '../../explain/served-worse';
import type { Scored } from '../../metrics/scored';
import { estimateSeries, type PlacedEstimate } from '../figures/estimates';
import type { Figure } from '../figures/figure';
import type { Grid } from '../grid';
import { positiveName } from '../task-summary';
import { formatChance, listChances, nameClass, nameLevel, type Subject } from './chance';
import { formatEstimate, formatInterval, twoPlaces } from './estimate';

export interface SegmentsView {
  column: string;
  /** A sentence for each segment that is clearly served worse. */
  warnings: string[];
  /** On clear gaps in recall or false alarms; empty where there are none. */
  gaps: string;
  /** What was tested, and not found. */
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

export function settingOf({ target }: Task, scored: Scored, basis: string): Setting {
  return { target, classes: scored.classes, positive: positiveName(scored), basis };
}

/** "9.1% (8.0 to 10.3)": with one decimal throughout, the cells of a column are in line. */
function formatShare(share: Estimate | null): string {
  if (!share) return ABSENT;
  const points = (value: number): string => formatFixed(100 * value, 1);
  return `${points(share.value)}% (${formatInterval(share, points)})`;
}

function hasAuc({ positive, metrics }: Segment): boolean {
  return positive
    ? positive.auc !== null
    : metrics.classes.filter(({ rows }) => rows >= FEWEST_OF_CLASS).length >= 2;
}

export function describeWorse({ column, level, rows, shortfall }: WorstSegment, subject: Subject): string {
  const where = `Where ${quote(column)} is ${quote(level)} (${plural(rows, 'row')})`;
  const name = nameClass(shortfall.class, subject);
  const { value, against } = shortfall;
  return shortfall.in === 'ranking'
    ? `${where}, the model is clearly worse at picking out ${name}: its AUC${subject.classes.length > 2 ? ' for that class' : ''} is ${twoPlaces(value)}, against ${twoPlaces(against)} in the other segments.`
    : `${where}, the model clearly ${value > against ? 'under' : 'over'}states the chance of ${name}: it says ${formatChance(against)}, and the rate is ${formatChance(value)}.`;
}

function describeGaps(column: string, gaps: CutoffGap[], setting: Setting): string {
  if (gaps.length === 0 || setting.positive === null) return '';
  const measures = {
    recall: `The share of ${nameClass(setting.positive, setting)} that is found (recall)`,
    falseAlarms: 'The share of the other rows that raise a false alarm',
  };
  return sentences(
    'At the present cut-off, the segments clearly fare differently.',
    ...gaps.map((gap) => {
      const chances = gap.segments.map(({ level, value }) => ({ chance: value, value: nameLevel(level) }));
      return `${measures[gap.in]} is ${listChances(column, chances)}.`;
    }),
    'Where segments differ in their rate, even a sound model has such gaps. Whether they are acceptable depends on what you do with the predictions.',
  );
}

/** It names each test, since a bare all-clear would be read as saying that the model is fair. */
function describeTested(column: string, segments: Segment[], gaps: CutoffGap[], setting: Setting): string {
  if (segments.length < 2) return `All these rows are in one segment of ${quote(column)}.`;
  const unranked = segments.filter((segment) => !hasAuc(segment)).length;
  return sentences(
    !segments.some(({ servedWorse }) => servedWorse) &&
      `In no segment of ${quote(column)} does the model clearly rank the rows worse (AUC), or clearly misstate the rate.`,
    setting.positive === null
      ? 'Gaps in recall and false alarms are tested only with two classes.'
      : gaps.length === 0 && 'At the present cut-off, no large gap in recall or false alarms is clear.',
    unranked > 0 && `${plural(unranked, 'segment has', 'segments have')} too few rows of a class for an AUC.`,
  );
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
      empty: `No segment has ${FEWEST_OF_CLASS} rows of each class.`,
    },
  ];
}

function cellsOf(segment: Segment): string[] {
  const { metrics, positive } = segment;
  if (!positive) {
    return [
      formatShare(accuracyOf(segment)),
      formatPercent(metrics.balancedAccuracy),
      hasAuc(segment) ? twoPlaces(metrics.auc) : ABSENT,
      formatFixed(metrics.logLoss),
    ];
  }
  return [
    formatShare(positive.rate),
    formatPercent(positive.predicted),
    positive.auc ? formatEstimate(positive.auc, twoPlaces) : ABSENT,
    formatShare(positive.recall),
    formatShare(positive.falseAlarms),
  ];
}

export function viewSegments(column: string, segments: Segment[], setting: Setting): SegmentsView {
  const scores =
    setting.positive === null
      ? ['Accuracy', 'Balanced accuracy', 'Mean AUC', 'Log-loss']
      : ['Observed', 'Predicted', 'AUC', 'Recall', 'False alarms'];
  const warnings = segments.flatMap(({ level, rows, servedWorse }) =>
    servedWorse ? describeWorse({ column, level, rows, shortfall: servedWorse }, setting) : [],
  );
  const gaps = cutoffGaps(segments);
  return {
    column,
    warnings,
    gaps: describeGaps(column, gaps, setting),
    summary: describeTested(column, segments, gaps, setting),
    figures: figuresOf(column, segments, setting),
    grid: {
      head: [column, 'Rows', ...scores],
      rows: segments.map((segment) => [segment.level, formatCount(segment.rows), ...cellsOf(segment)]),
      nameColumns: 1,
    },
    caption: `From the same ${setting.basis} predictions as the other scores, with 95% intervals in brackets. A small segment can fare worse without it being clear.`,
  };
}
