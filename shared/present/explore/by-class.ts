import { sum } from 'd3-array';
import { formatCount, formatFixed, formatNumber, formatPercent, plural } from '../../core/format';
import type { ByClass, FeatureByClass, NumberSummary } from '../../explore/by-class';
import { formatDate } from '../../table/table';
import type { Grid } from '../grid';

export const SUMMARY_STYLES = ['Automatic', 'Means', 'Medians'] as const;
export type SummaryStyle = (typeof SUMMARY_STYLES)[number];

const ABSENT = '–';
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
  const format = formatterFor((all && all.quartiles[2] - all.quartiles[0]) || spread);
  return [
    `${name}, median [quartiles]`,
    ...cells(({ quartiles: [low, median, high] }) => `${format(median)} [${format(low)}, ${format(high)}]`),
  ];
}

function countRow(label: string, counts: number[], totals: number[]): string[] {
  const cell = (count: number, at: number): string =>
    totals[at] > 0 ? `${formatCount(count)} (${formatPercent(count / totals[at])})` : ABSENT;
  return [label, ...counts.map(cell)];
}

function featureRows(feature: FeatureByClass, rows: number[], style: SummaryStyle): string[][] {
  const { name, missing } = feature;
  const gaps = missing[0] > 0 ? [countRow(`${name}, missing`, missing, rows)] : [];
  if (feature.kind !== 'levels') return [numberRow(feature, style), ...gaps];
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
): { grid: Grid; caption: string } {
  const caption = [
    unweighted && 'These are the rows as they were sampled, without their survey weights.',
    features.some(({ kind }) => kind === 'levels') &&
      'A level’s share is of the column’s rows that have a value.',
    style === 'Automatic' &&
      features.some((feature) => feature.kind === 'number' && feature.skewed) &&
      'A skewed number is given by its median.',
    features.some(({ missing }) => missing[0] > 0) && 'No gap is filled here.',
    omitted > 0 &&
      `The first ${features.length} of ${formatCount(features.length + omitted)} features are listed.`,
  ];
  const body = features.flatMap((feature) => featureRows(feature, rows, style));
  return {
    grid: {
      head: ['Feature', 'All', ...classes],
      rows: [['Rows', ...rows.map(formatCount)], ...body],
      nameColumns: 1,
    },
    caption: caption.filter(Boolean).join(' '),
  };
}
