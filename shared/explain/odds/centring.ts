/**
 * Inside an interaction with a number, a main effect holds where that number is 0. If no row is near 0, that is an odds
 * ratio of nobody. Measuring the number from its median gives the same model, whose main effects hold there.
 */

import { range } from 'd3-array';
import type { TrainingData } from '../../models/model';
import { allPositions, valuesAt } from '../../numerics/arrays/positions';
import { sortedPresent } from '../../numerics/statistics/sorted';
import { valuesOf } from '../../preprocess/coding';
import type { Encoding } from '../../preprocess/design/encoding';
import { moments } from '../../preprocess/design/moments';
import type { EncodedTerm, Factor } from '../../preprocess/design/term';
import type { Rows } from '../../preprocess/rows';
import { cellIndex, writeColumn } from '../../wasm/matrix/design-matrix';
import { withColumns } from './columns';

export function isStraight({ group, spline, band }: Factor): boolean {
  return group === null && !spline && !band;
}

export function factorsOf({ factors, feature, source, group }: EncodedTerm): Factor[] {
  return factors ?? [{ feature, source, group }];
}

/** The column that holds this factor alone; -1 where it was set aside. */
function mainColumn(terms: EncodedTerm[], factor: Factor): number {
  const keyOf = ({ source, group, spline, band }: Factor): string =>
    JSON.stringify([source, group, spline, band]);
  return terms.findIndex((term) => !term.gapsOf && factorsOf(term).map(keyOf).join() === keyOf(factor));
}

/** By feature, the medians of the numbers that interact and whose range leaves out 0. */
export function originsOf({ terms, codings }: Encoding, { columns, index }: Rows): Map<string, number> {
  const factors = terms.flatMap(({ factors = [] }) => (factors.length > 1 ? factors : []));
  const origins = new Map<string, number>();
  // Without every main effect, another origin would give another model.
  if (factors.some((factor) => mainColumn(terms, factor) < 0)) return origins;
  for (const { feature, source } of factors.filter(isStraight)) {
    const coding = codings[source];
    if (origins.has(feature) || coding.kind !== 'number' || (coding.range[0] <= 0 && coding.range[1] >= 0))
      continue;
    const sorted = sortedPresent(valuesAt(valuesOf(columns[source]), index));
    origins.set(feature, sorted[(sorted.length - 1) >> 1]);
  }
  return origins;
}

/** Lends `use` the training data in which each interaction measures its numbers from their origins. */
export function withOrigins<T>(
  data: TrainingData,
  terms: EncodedTerm[],
  origins: Map<string, number>,
  poll: () => void,
  use: (centred: TrainingData) => T,
): T {
  const { matrix } = data;
  const measured = (factor: Factor): Float64Array => {
    const column = mainColumn(terms, factor);
    const { center, scale } = terms[column];
    const shift = center - (origins.get(factor.feature) ?? 0);
    return new Float64Array(matrix.rows).map(
      (_, row) => matrix.values[cellIndex(matrix.columns, row, column)] * scale + shift,
    );
  };
  return withColumns(data, { columns: range(terms.length) }, poll, (copy) => {
    const centred = terms.map((term, column) => {
      if (term.factors?.length !== 2) return term;
      poll();
      const [first, second] = term.factors.map(measured);
      const product = first.map((value, row) => value * second[row]);
      const { center, scale } = moments(product, NaN, allPositions(matrix.rows));
      writeColumn(
        copy.matrix,
        column,
        product.map((value) => (value - center) / scale),
      );
      return { ...term, center, scale };
    });
    return use({ ...copy, terms: centred });
  });
}
