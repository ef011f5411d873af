import { max, sort } from 'd3-array';
import { dot, norm } from '../../numerics/algebra/vectors';
import { createRandom } from '../../numerics/random/random';
import { clamp } from '../../numerics/scalars/clamp';
import { mean, quantileSorted, variance } from '../../numerics/statistics/moments';
import type { Coding } from '../coding';
import type { EncodedTerm } from '../design/term';
import type { Rows } from '../rows';
import { termCells, type Regressor } from './regression';

export const MOST_REGRESSORS = 120;
/** Of a wider table's regressors, so many may be there for their own gaps. */
const MOST_GAPPY = 80;
const SCREENING = { work: 2e8, leastRows: 100, mostRows: 5000 };
/** A number with fewer values than this gets no equation, and is in none. */
const LEAST_VALUES = 10;
/** A value is wild when it is beyond the central 90% by so many times their width. */
const WILD = 5;

/** Drawn at random, since an even stride could fall in step with a table of repeated measurements. */
export function subsample({ columns, index }: Rows, most: number): Rows {
  if (index.length <= most) return { columns, index };
  const random = createRandom([index.length]);
  let wanted = Math.floor(most);
  const isDrawn = (_: number, at: number): boolean =>
    random.uniform() * (index.length - at) < wanted && wanted-- > 0;
  return { columns, index: index.filter(isDrawn) };
}

export function gapsOf(coding: Coding): number {
  return (coding.kind === 'number' && !coding.ticked && coding.gaps) || 0;
}

/** All the terms or, of very many, the numbers with the most gaps and the terms most correlated with one of them. */
export function screenTerms(
  terms: EncodedTerm[],
  codings: Coding[],
  rows: Rows,
  poll: () => void,
): EncodedTerm[] {
  if (terms.length <= MOST_REGRESSORS) return terms;
  const gaps = ({ source }: EncodedTerm): number => gapsOf(codings[source]);
  const gappy = sort(terms.filter(gaps), (term) => -gaps(term)).slice(0, MOST_GAPPY);
  if (gappy.length === 0) return [];
  const affordable = SCREENING.work / gappy.length / terms.length;
  const sample = subsample(rows, clamp(affordable, SCREENING.leastRows, SCREENING.mostRows));

  const direction = (j: number): Float64Array => {
    poll();
    const cells = termCells(terms[j], codings, sample).map((cell) => cell - terms[j].center || 0);
    const length = norm(cells) || 1;
    return cells.map((cell) => cell / length);
  };
  const targets = gappy.map((term) => direction(terms.indexOf(term)));
  const closeness = terms.map((term, j) => {
    const own = direction(j);
    return gappy.includes(term) ? 2 : (max(targets, (target) => Math.abs(dot(target, own))) ?? 0);
  });
  const kept = new Set(sort(terms.keys(), (j) => -closeness[j]).slice(0, MOST_REGRESSORS));
  return terms.filter((_, j) => kept.has(j));
}

/** The range that a number is clipped to. Sorts `present`. */
function tameRange(present: Float64Array): [low: number, high: number] {
  const sorted = present.sort();
  const [from, to] = [quantileSorted(sorted, 0.05), quantileSorted(sorted, 0.95)];
  const reach = to > from ? WILD * (to - from) : Infinity;
  return [Math.max(sorted[0], from - reach), Math.min(sorted[sorted.length - 1], to + reach)];
}

/** From a term's values in the sample; none where they are too few or all alike. */
export function learnRegressor({ source, group }: EncodedTerm, cells: Float64Array): Regressor | undefined {
  const present = new Float64Array(cells.length);
  let count = 0;
  for (let at = 0; at < cells.length; at++) if (!Number.isNaN(cells[at])) present[count++] = cells[at];
  if (count < LEAST_VALUES) return undefined;
  const [low, high] = group === null ? tameRange(present.subarray(0, count)) : [0, 1];
  const clipped = present.subarray(0, count);
  for (let at = 0; at < count; at++) clipped[at] = Math.min(high, Math.max(low, clipped[at]));
  const [center, scale] = [mean(clipped), Math.sqrt(variance(clipped))];
  return low < high && scale > 0 ? { source, group, low, high, center, scale } : undefined;
}
