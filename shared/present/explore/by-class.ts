import { sum } from 'd3-array';
import {
  ABSENT,
  formatCount,
  formatFixed,
  formatNumber,
  formatPercent,
  plural,
  quote,
  sentences,
} from '../../core/format';
import type { ByClass, FeatureByClass, NumberSummary } from '../../explore/by-class';
import { formatDate } from '../../table/table';
import type { Grid } from '../grid';

export const SUMMARY_STYLES = ['Automatic', 'Means', 'Medians'] as const;
export type SummaryStyle = (typeof SUMMARY_STYLES)[number];

/** Its label, a cell for all rows and for each class, and the standardised difference of the first two classes. */
type Row = string[];

const MOST_DECIMALS = 6;

/** One number of decimals serves a whole row: enough for three digits of the spread. */
function formatterFor(spread: number): (value: number | null) => string {
  const decimals = spread > 0 ? Math.max(0, 2 - Math.floor(Math.log10(spread))) : 0;
  return (value) => {
    if (value === null) return ABSENT;
    const isExtreme = decimals > MOST_DECIMALS || Math.abs(value) >= 1e15;
    return isExtreme ? formatNumber(value) : formatFixed(value, decimals);
  };
}

function numberRow(feature: Extract<FeatureByClass, { skewed: boolean }>, style: SummaryStyle): string[] {
  const { name, kind, skewed, summaries } = feature;
  const cells = (write: (summary: NumberSummary) => string): string[] =>
    summaries.map((summary) => (summary ? write(summary) : ABSENT));
  if (kind === 'date')
    return [`${name}, median`, ...cells(({ quartiles }) => formatDate(Math.floor(quartiles[1])))];

  const [all] = summaries;
  const spread = all?.sd || Math.abs(all?.mean ?? 0);
  if (style === 'Means' || (style === 'Automatic' && !skewed)) {
    const format = formatterFor(spread);
    return [`${name}, mean (SD)`, ...cells(({ mean, sd }) => `${format(mean)} (${format(sd)})`)];
  }
  const isWhole = summaries.every((summary) => summary?.quartiles.every(Number.isInteger) ?? true);
  const format = formatterFor(isWhole ? 0 : (all && all.quartiles[2] - all.quartiles[0]) || spread);
  return [
    `${name}, median [quartiles]`,
    ...cells(({ quartiles: [low, median, high] }) => `${format(median)} [${format(low)}, ${format(high)}]`),
  ];
}

/** |m₁ − m₂| / √((v₁ + v₂) / 2), from each of two classes' mean and variance. */
function standardisedDifference(moments: { mean: number; variance: number }[]): string {
  const [first, second] = moments;
  const size = Math.abs(first.mean - second.mean) / Math.sqrt((first.variance + second.variance) / 2);
  return Number.isFinite(size) ? formatFixed(size, 2) : ABSENT;
}

function countRow(label: string, counts: number[], totals: number[]): Row {
  const shares = counts.map((count, at) => count / totals[at]);
  const cell = (count: number, at: number): string =>
    totals[at] > 0 ? `${formatCount(count)} (${formatPercent(shares[at])})` : ABSENT;
  const moments = shares.slice(1).map((share) => ({ mean: share, variance: share * (1 - share) }));
  return [label, ...counts.map(cell), standardisedDifference(moments)];
}

function featureRows(feature: FeatureByClass, rows: number[], style: SummaryStyle): Row[] {
  const { name, missing } = feature;
  const gaps = missing[0] > 0 ? [countRow(`${name}, missing`, missing, rows)] : [];
  if (feature.kind !== 'levels') {
    const moments = feature.summaries
      .slice(1)
      .map((own) => ({ mean: own?.mean ?? NaN, variance: (own?.sd ?? NaN) ** 2 }));
    return [[...numberRow(feature, style), standardisedDifference(moments)], ...gaps];
  }
  const { levels, otherLevels } = feature;
  const known = rows.map((count, at) => count - missing[at]);
  const rest = known.map((count, at) => count - sum(levels, ({ counts }) => counts[at]));
  return [
    ...levels.map((level) => countRow(`${name}: ${level.name}`, level.counts, known)),
    ...(otherLevels > 0 ? [countRow(`${name}, ${plural(otherLevels, 'other level')}`, rest, known)] : []),
    ...gaps,
  ];
}

export function byClassGrid(
  { classes, rows, features, omitted, unweighted }: ByClass,
  style: SummaryStyle,
  target: string,
): { grid: Grid; caption: string } {
  const isPair = classes.length === 2;
  const caption = sentences(
    `The columns are the classes of ${quote(target)}.`,
    unweighted && 'These are the rows as they were sampled, without their survey weights.',
    features.some(({ kind }) => kind === 'levels') &&
      'A level’s share is of the column’s rows that have a value.',
    style === 'Automatic' &&
      features.some((feature) => feature.kind === 'number' && feature.skewed) &&
      'A skewed number is given by its median.',
    features.some(({ missing }) => missing[0] > 0) && 'No gap is filled here.',
    isPair && 'The difference between the classes is in standard deviations; under 0.1 it is slight.',
    omitted > 0 &&
      `The first ${features.length} of ${formatCount(features.length + omitted)} features are listed.`,
  );
  const head = ['Feature', 'All', ...classes, ...(isPair ? ['Difference'] : [])];
  const body = [
    ['Rows', ...rows.map(formatCount), ''],
    ...features.flatMap((feature) => featureRows(feature, rows, style)),
  ];
  return {
    grid: {
      head,
      rows: body.map((cells) => cells.slice(0, head.length)),
      nameColumns: 1,
    },
    caption,
  };
}
