import { max, range, sum } from 'd3-array';
import { formatCount, plural, quote, sentences } from '../../core/format';
import { axisOf } from '../../explore/axis';
import { classDensities, densityOf, densitySample, findFeature } from '../../explore/values';
import { positionsWhere, valuesAt } from '../../numerics/arrays/positions';
import { sortedPresent } from '../../numerics/statistics/sorted';
import { isNumeric } from '../../table/table';
import type { Dataset } from '../../task/dataset';
import { rowsAt, stratifiedSample, type ClassedRows } from '../../task/sample';
import type { Figure, Series } from '../figures/figure';
import { histogramOf, type Histogram } from './histogram';
import { levelBars } from './level-bars';

const SUM_TITLE = 'Sum of the number features';
const OVERALL_ROWS = 20_000;
/** More histograms than this hide each other, so that only the curves are drawn. */
const MOST_HISTOGRAMS = 10;
/** A first bin that holds more than this share of the rows is worth a logarithm. */
const SKEWED_SHARE = 0.7;

function emptyFigures(title: string, empty: string): Figure[] {
  const blank = { caption: '', x: { title }, y: { title: 'Density' }, series: [], empty };
  return [
    { ...blank, title },
    { ...blank, title: `${title}, by class` },
  ];
}

/** The heights of these classes' bins together, for an area of 1. */
function heights({ edges, width, counts, present }: Histogram, of: number[]): number[] {
  const rows = sum(of, (k) => present[k]);
  return range(edges.length - 1).map((bin) => sum(of, (k) => counts[k][bin]) / (rows * width));
}

function remarks(histogram: Histogram, sorted: Float64Array, total: number): string {
  const { present, beyond, counts } = histogram;
  const missing = total - sum(present);
  const skewed = sorted[0] >= 0 && sum(counts, ([first]) => first) > SKEWED_SHARE * sum(present);
  return sentences(
    missing > 0 && `${plural(missing, 'row has', 'rows have')} no value.`,
    beyond > 0 && `${plural(beyond, 'value lies', 'values lie')} far off the chart.`,
    sorted.length < sum(present) - beyond &&
      `The curve is from a sample of ${formatCount(sorted.length)} rows.`,
    skewed && new Set(sorted).size > counts[0].length && 'Its logarithm may show more.',
  );
}

function numberFigures(title: string, values: Float64Array, all: ClassedRows, poll: () => void): Figure[] {
  const filled = rowsAt(
    all,
    positionsWhere(all.rows.length, (at) => !Number.isNaN(values[all.rows[at]])),
  );
  if (filled.rows.length === 0) return emptyFigures(title, `No row has a value for ${quote(title)}.`);
  poll();
  const sorted = sortedPresent(valuesAt(values, stratifiedSample(filled, OVERALL_ROWS).rows));
  poll();
  const histogram = histogramOf(values, filled, sorted);
  const { edges, present } = histogram;
  const span = { min: edges[0], max: max(edges) ?? edges[0] };
  poll();
  const curves = classDensities(values, densitySample(filled), span);
  const shown = range(all.classes.length).filter((k) => present[k] > 0);
  const ofClass = (k: number): Pick<Series, 'name' | 'ink'> => ({
    name: all.classes[k],
    ink: { class: all.classes[k] },
  });
  const classBars = shown.map((k): Series => ({
    ...ofClass(k),
    kind: 'histogram',
    x: edges,
    y: heights(histogram, [k]),
    unlisted: true,
  }));
  const axes = { x: { title }, y: { title: 'Density', min: 0 } };
  return [
    {
      title,
      caption: sentences('All classes together.', remarks(histogram, sorted, all.rows.length)),
      ...axes,
      series: [
        { name: 'Histogram', kind: 'histogram', ink: 'muted', x: edges, y: heights(histogram, shown) },
        { name: 'Density', kind: 'line', ink: 'accent', ...densityOf(sorted, span) },
      ],
    },
    {
      title: `${title}, by class`,
      caption:
        'Each class has an area of 1. The less they overlap, the better the classes can be told apart.',
      ...axes,
      series: [
        ...(shown.length <= MOST_HISTOGRAMS ? classBars : []),
        ...shown.map((k): Series => ({ ...ofClass(k), kind: 'line', ...curves[k] })),
      ],
    },
  ];
}

/** A row with a gap in any number feature has no sum. */
function sumFigures(dataset: Dataset, poll: () => void): Figure[] {
  const columns = dataset.features.filter(isNumeric);
  if (columns.length === 0) return emptyFigures(SUM_TITLE, 'No feature holds numbers.');
  const sums = new Float64Array(columns[0].values.length);
  for (const { values } of columns) {
    poll();
    for (let row = 0; row < sums.length; row++) sums[row] += values[row];
  }
  return numberFigures(SUM_TITLE, sums, dataset, poll);
}

/** A feature overall and by class, and so the logarithm of a skewed one. Null stands for the sum of the number features. */
export function distribution(dataset: Dataset, feature: string | null, poll: () => void): Figure[] {
  if (feature === null) return sumFigures(dataset, poll);
  const column = findFeature(dataset, feature);
  if (!isNumeric(column)) return levelBars(dataset, column, poll);
  if (column.kind === 'date')
    return numberFigures(`${feature} (days since 1970)`, column.values, dataset, poll);
  const { values } = column;
  const { min, max, codes, knee } = axisOf(values, dataset.rows);
  if (codes) {
    const levels = range(min + 0.5, max).map(String);
    const places = Int32Array.from(values, (value) => (value > min && value < max ? value - min - 0.5 : -1));
    return levelBars(dataset, { name: feature, levels, codes: places }, poll);
  }
  const plain = numberFigures(feature, values, dataset, poll);
  if (knee === undefined) return plain;
  // The same as the Logarithm step makes.
  const [title, logarithm] = min > 0 ? [`log(${feature})`, Math.log] : [`log(1 + ${feature})`, Math.log1p];
  return [
    ...plain,
    ...numberFigures(
      title,
      values.map((value) => logarithm(value)),
      dataset,
      poll,
    ),
  ];
}
