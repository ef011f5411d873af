import { sum } from 'd3-array';
import { formatCount, sentences } from '../core/format';
import { valuesAt } from '../numerics/arrays/positions';
import { isNumeric, type NumericColumn } from '../table/table';
import type { Dataset } from '../task/dataset';
import { stratifiedSample, type Sample } from '../task/sample';
import { centredRanks } from './association';
import type { Correlations, Overview } from './types';

const MOST_CORRELATED = 24;
/** A correlation from so many rows has a standard error of 0.005 at most. */
const CORRELATION_ROWS = 40_000;
const RANKING_ROWS = 10_000;
const RANKING_CELLS = 2_000_000;

/** The share of the variance of a feature's ranks that lies between the classes; ranks, so that skew does no harm. */
function separation(column: NumericColumn, { rows, labels, classes }: Sample): number {
  const ranks = centredRanks(valuesAt(column.values, rows));
  const [sums, counts] = [new Float64Array(classes.length), new Float64Array(classes.length)];
  let squares = 0;
  ranks.forEach((rank, at) => {
    sums[labels[at]] += rank;
    counts[labels[at]]++;
    squares += rank * rank;
  });
  return squares === 0 ? -1 : sum(sums, (total, k) => total ** 2 / Math.max(1, counts[k])) / squares;
}

function rankFeatures(dataset: Dataset, columns: NumericColumn[], poll: () => void): NumericColumn[] {
  const most = Math.min(RANKING_ROWS, Math.ceil(RANKING_CELLS / columns.length));
  const sample = stratifiedSample(dataset, most, most);
  const scored = columns.map((column) => {
    poll();
    return { column, score: separation(column, sample) };
  });
  return scored.sort((a, b) => b.score - a.score).map(({ column }) => column);
}

function pearson(xs: Float64Array, ys: Float64Array): number | null {
  let [count, meanX, meanY, xx, yy, xy] = [0, 0, 0, 0, 0, 0];
  // Welford's updates, under which a constant's squares are exactly 0.
  for (let at = 0; at < xs.length; at++) {
    const dx = xs[at] - meanX;
    const dy = ys[at] - meanY;
    if (Number.isNaN(dx + dy)) continue;
    const weight = 1 / ++count;
    meanX += dx * weight;
    meanY += dy * weight;
    xx += dx * dx * (1 - weight);
    yy += dy * dy * (1 - weight);
    xy += dx * dy * (1 - weight);
  }
  const scale = Math.sqrt(xx) * Math.sqrt(yy);
  return scale > 0 && scale < Infinity ? Math.max(-1, Math.min(1, xy / scale)) : null;
}

function correlate(dataset: Dataset, ranked: NumericColumn[], poll: () => void): Correlations {
  const best = ranked.slice(0, MOST_CORRELATED);
  const columns = dataset.features.filter(isNumeric).filter((column) => best.includes(column));
  const { rows } = stratifiedSample(dataset, CORRELATION_ROWS);
  const sampled = columns.map((column) => {
    poll();
    return valuesAt(column.values, rows);
  });
  const lower = sampled.map((xs, a) => {
    poll();
    return sampled.slice(0, a + 1).map((ys) => pearson(xs, ys));
  });
  const caption = sentences(
    ranked.length > best.length &&
      `The ${best.length} of ${formatCount(ranked.length)} number features that separate the classes best.`,
    rows.length < dataset.rows.length &&
      `From a sample of ${formatCount(rows.length)} of the ${formatCount(dataset.rows.length)} rows.`,
  );
  return {
    features: columns.map(({ name }) => name),
    values: lower.map((_, a) =>
      lower.map((_, b) => (a === b && lower[a][a] !== null ? 1 : lower[Math.max(a, b)][Math.min(a, b)])),
    ),
    caption,
  };
}

export function overview(dataset: Dataset, poll: () => void): Overview {
  const ranked = rankFeatures(dataset, dataset.features.filter(isNumeric), poll);
  return {
    ranked: ranked.map(({ name }) => name),

    correlations: correlate(dataset, ranked, poll),
  };
}
