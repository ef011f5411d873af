/** The columns of a design matrix for a model's own terms: splines, bands and interactions. */

import { cross } from 'd3-array';
import { shapeOf } from '../../core/work/term';
import { allPositions, valuesAt } from '../../numerics/arrays/positions';
import { evaluateCubic, naturalSplineBasis, quantileKnots } from '../../numerics/splines/natural-spline';
import { sortedPresent } from '../../numerics/statistics/sorted';
import { formatDate, type Column } from '../../table/table';
import { filled } from '../../wasm/matrix/design-matrix';
import { levelGroupsOf, valuesOf, type Coding, type CodingHints } from '../coding';
import { writeFilled, type Fills } from '../gaps/regression';
import type { Rows } from '../rows';
import { learnCuts } from './cuts';
import { checkedMoments, type EncodedTerm, type Factor } from './term';

/** Before it is standardised. */
type Unscaled = Omit<EncodedTerm, 'center' | 'scale'>;

function factorsOf({ factors, feature, source, group }: Unscaled): Factor[] {
  return factors ?? [{ feature, source, group }];
}

function factorValues(
  { source, group, spline, band }: Factor,
  coding: Coding,
  { columns, index }: Rows,
  fills: Fills,
): Float64Array {
  const [column, values] = [columns[source], new Float64Array(index.length)];
  if (column.kind === 'shares') {
    const shares = column.parts.find((part) => part.group === group)?.shares;
    return shares ? valuesAt(shares, index) : values;
  }
  if (coding.kind === 'levels') {
    const groups = levelGroupsOf(coding, column, index);
    return values.map((_, at) => Number(groups[at] === group));
  }
  const [cells, ownFills] = [valuesOf(column), fills.get(source)];
  if (ownFills) writeFilled(cells, index, ownFills, values);
  else for (let at = 0; at < index.length; at++) values[at] = filled(cells[index[at]], coding.fill ?? NaN);
  if (spline) return values.map((value) => evaluateCubic(spline, value));
  return band ? values.map((value) => Number(value >= band[0] && value < (band[1] ?? Infinity))) : values;
}

/** The product of the factors in each row, with gaps filled first. */
export function productOf(factors: Factor[], codings: Coding[], rows: Rows, fills: Fills): Float64Array {
  return factors
    .map((factor) => factorValues(factor, codings[factor.source], rows, fills))
    .reduce((product, values) => product.map((value, at) => value * values[at]));
}

function splineTerms(line: EncodedTerm, values: Float64Array, df: number): Unscaled[] {
  const knots = quantileKnots(sortedPresent(values), df);
  if (knots.length < 3) return [line];
  return naturalSplineBasis(knots).map((spline, at) => ({
    ...line,
    name: `${line.name}: spline ${at + 1}`,
    factors: [{ ...factorsOf(line)[0], spline }],
  }));
}

function bandTerms(line: EncodedTerm, cuts: number[], write: (cut: number) => string): Unscaled[] {
  if (cuts.length === 0) return [line];
  return cuts.map((from, at) => {
    const below = cuts.at(at + 1) ?? null;
    const band = below === null ? `${write(from)} or more` : `${write(from)} to under ${write(below)}`;
    return {
      ...line,
      name: `${line.name}: ${band} vs under ${write(cuts[0])}`,
      kind: 'indicator',
      factors: [{ ...factorsOf(line)[0], band: [from, below] }],
    };
  });
}

function interactionTerm(first: Unscaled, second: Unscaled): Unscaled {
  return {
    ...first,
    name: `${first.name} × ${second.name}`,
    kind: first.kind === 'indicator' ? second.kind : 'number',
    factors: [...factorsOf(first), ...factorsOf(second)],
  };
}

/**
 * A spline or bands take the place of a number's own term, and interactions follow all the others. `empty` names those
 * that never vary, as where no row has both of two levels.
 */
export function withModelTerms(
  { codings, terms: plain }: { codings: Coding[]; terms: EncodedTerm[] },
  rows: Rows<Column>,
  { terms: wanted = [], labels }: CodingHints,
  fills: Fills,
  poll: () => void,
): { terms: EncodedTerm[]; empty: string[] } {
  if (wanted.length === 0) return { terms: plain, empty: [] };
  const shaped = plain.flatMap((term): Unscaled[] => {
    const shape = term.kind === 'number' && shapeOf(wanted, term.feature);
    if (!shape) return [term];
    poll();
    const column = rows.columns[term.source];
    const values = valuesAt(valuesOf(column), rows.index);
    if (shape.kind === 'spline') return splineTerms(term, values, shape.df);
    const write = (cut: number): string =>
      column.kind === 'date' ? formatDate(Math.ceil(cut)) : String(cut);
    return bandTerms(term, learnCuts(values, labels, shape.count), write);
  });
  const mainEffect = (name: string): Unscaled[] =>
    shaped.filter(({ feature, gapsOf }) => feature === name && !gapsOf);
  const products = wanted.flatMap((term) =>
    term.kind === 'interaction'
      ? cross(mainEffect(term.features[0]), mainEffect(term.features[1]), interactionTerm)
      : [],
  );
  const all = allPositions(rows.index.length);
  const empty: string[] = [];
  const terms = [...shaped, ...products].flatMap((term) => {
    if (!term.factors) return plain.filter((own) => own === term);
    poll();
    const values = productOf(term.factors, codings, rows, fills);
    const { center, scale, low, high } = checkedMoments(term.name, values, NaN, all);
    if (low < high && scale > 0) return { ...term, center, scale };
    empty.push(term.name);
    return [];
  });
  return { terms, empty };
}

/** One term for each number and each level, whatever a model has made of them. */
export function mainTerms(terms: EncodedTerm[]): EncodedTerm[] {
  const single = terms.filter(({ factors = [] }) => factors.length < 2);
  return single.filter(({ factors, source }, at) => !factors || single[at - 1]?.source !== source);
}
