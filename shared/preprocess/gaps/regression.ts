import { dot } from '../../numerics/algebra/vectors';
import { valuesAt } from '../../numerics/arrays/positions';
import { levelGroupsOf, valuesOf, type Coding } from '../coding';
import type { Rows } from '../rows';

/** A number, or a category's indicator, as the fills' equations read it: (clipped value - center) / scale. */
export interface Regressor {
  /** Indexes the codings. */
  source: number;
  /** For an indicator, the group that it marks. */
  group: number | null;
  /** A value is clipped to these, and so is a fill. */
  low: number;
  high: number;
  center: number;
  scale: number;
}

/** Weights give a standardised regressor from a 1 and then the standardised regressors. */
export interface FillEquation {
  /** Indexes the regressors. */
  regressor: number;
  /** On all the others. */
  weights: Float64Array;
  /** On the earlier ones alone, which gives a row with several gaps its first values. */
  start: Float64Array;
}

/** Indicators come first, and then the numbers, each with an equation, from the fewest gaps to the most. */
export interface FillRegression {
  regressors: Regressor[];
  equations: FillEquation[];
}

/** A fixed number, so that a fill stays a formula of the row's cells. */
export const SWEEPS = 3;
const ROWS_BETWEEN_POLLS = 1024;

export function standardised({ low, high, center, scale }: Regressor, value: number): number {
  return (Math.min(high, Math.max(low, value)) - center) / scale;
}

/** For each term, what gives its value at a position of the index. */
function termReaders(
  terms: Pick<Regressor, 'source' | 'group'>[],
  codings: Coding[],
  { columns, index }: Rows,
): ((at: number) => number)[] {
  const groupsOf: Int32Array[] = [];
  return terms.map(({ source, group }) => {
    const coding = codings[source];
    if (coding.kind === 'number') {
      const values = valuesOf(columns[source]);
      return (at) => values[index[at]];
    }
    const groups = (groupsOf[source] ??= levelGroupsOf(coding, columns[source], index));
    return (at) => Number(groups[at] === group);
  });
}

/** A term's values at all positions of the index. */
export function termCells(
  { source, group }: Pick<Regressor, 'source' | 'group'>,
  codings: Coding[],
  { columns, index }: Rows,
): Float64Array {
  const coding = codings[source];
  if (coding.kind === 'number') return valuesAt(valuesOf(columns[source]), index);
  const groups = levelGroupsOf(coding, columns[source], index);
  const cells = new Float64Array(index.length);
  for (let at = 0; at < cells.length; at++) cells[at] = groups[at] === group ? 1 : 0;
  return cells;
}

export function countGaps(values: Float64Array, index: Int32Array): number {
  let count = 0;
  for (let at = 0; at < index.length; at++) if (Number.isNaN(values[index[at]])) count++;
  return count;
}

/** By source, the fills of a number's gaps in the order of the rows. A number without gaps has no entry. */
export type Fills = Map<number, Float64Array>;

export function regressionFills(
  { codings, regression }: { codings: Coding[]; regression?: FillRegression },
  rows: Rows,
  poll: () => void,
): Fills {
  if (!regression) return new Map();
  const { regressors, equations } = regression;
  const { columns, index } = rows;
  const gappy = equations.flatMap((equation) => {
    poll();
    const own = regressors[equation.regressor];
    const values = valuesOf(columns[own.source]);
    const fills = new Float64Array(countGaps(values, index));
    return fills.length > 0 ? { ...equation, own, values, fills, done: 0 } : [];
  });
  if (gappy.length === 0) return new Map();

  const readers = termReaders(regressors, codings, rows);
  const x = new Float64Array(1 + regressors.length).fill(1);
  for (let at = 0; at < index.length; at++) {
    if (at % ROWS_BETWEEN_POLLS === 0) poll();
    const gaps = [];
    for (const one of gappy) if (Number.isNaN(one.values[index[at]])) gaps.push(one);
    if (gaps.length === 0) continue;
    for (let j = 0; j < regressors.length; j++) x[1 + j] = standardised(regressors[j], readers[j](at)) || 0;
    if (gaps.length > 1) for (const { regressor, start } of gaps) x[1 + regressor] = dot(start, x);
    for (let sweep = 0; sweep < (gaps.length > 1 ? SWEEPS : 1); sweep++)
      for (const { regressor, weights } of gaps) x[1 + regressor] = dot(weights, x);
    for (const gap of gaps) {
      const { low, high, center, scale } = gap.own;
      gap.fills[gap.done++] = Math.min(high, Math.max(low, center + scale * x[1 + gap.regressor]));
    }
  }
  return new Map(gappy.map(({ own, fills }) => [own.source, fills]));
}

/** Writes a number's cells at `index`, with `fills` in its gaps. */
export function writeFilled(
  values: Float64Array,
  index: Int32Array,
  fills: Float64Array,
  into: Float64Array,
): void {
  for (let at = 0, gap = 0; at < index.length; at++) {
    const value = values[index[at]];
    into[at] = Number.isNaN(value) ? fills[gap++] : value;
  }
}
