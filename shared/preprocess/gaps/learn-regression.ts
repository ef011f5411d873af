import { mean, sort } from 'd3-array';
import { dampedCholesky, inverseColumns } from '../../numerics/algebra/cholesky';
import { incompleteMoments, inverseOf, iterationWork } from '../../numerics/statistics/incomplete-moments';
import { valuesOf, type Coding } from '../coding';
import type { EncodedTerm } from '../design/term';
import type { Rows } from '../rows';
import { standardised, termReaders, type FillRegression } from './regression';
import { gapsOf, learnRegressor, sampleRows, screenTerms } from './regressors';

/** Equations for a table without gaps serve only another table, and must not slow this one. */
const SAMPLE = { rows: 50_000, rowsWithoutGaps: 2000, cells: 500_000, leastRows: 500, iterationWork: 1e8 };

function affordableSample(terms: EncodedTerm[], codings: Coding[], rows: Rows): Rows {
  const gappy = terms
    .filter(({ source }) => gapsOf(codings[source]) > 0)
    .map(({ source }) => valuesOf(rows.columns[source]));
  const most = gappy.length > 0 ? SAMPLE.rows : SAMPLE.rowsWithoutGaps;
  const sample = sampleRows(rows, Math.min(most, SAMPLE.cells / terms.length));
  const gapsIn = (row: number): number => gappy.filter((values) => Number.isNaN(values[row])).length;
  const work = mean(sample.index, (row) => iterationWork(gapsIn(row), terms.length)) ?? 0;
  return sampleRows(sample, Math.max(SAMPLE.leastRows, SAMPLE.iterationWork / work));
}

/** Turns row `own` of an inverse into the weights that predict that value from the others. */
function weightsOf(inverseRow: Float64Array, own: number): Float64Array {
  return inverseRow.map((value, j) => (j === own ? 0 : -value / inverseRow[own]));
}

/** The regression of each number on the other terms, all from one estimate of their means and covariances. */
export function learnRegression(
  allTerms: EncodedTerm[],
  codings: Coding[],
  rows: Rows,
  poll: () => void,
): FillRegression | undefined {
  const usable = allTerms.filter(({ source }) => {
    const coding = codings[source];
    return coding.kind === 'levels' || !coding.ticked;
  });
  const terms = sort(screenTerms(usable, codings, rows, poll), ({ group, source }) =>
    group === null ? gapsOf(codings[source]) : -1,
  );
  if (terms.length < 2 || terms.every(({ group }) => group !== null)) return undefined;
  const sample = affordableSample(terms, codings, rows);
  const regressors = termReaders(terms, codings, sample).flatMap((read, j) => {
    poll();
    const cells = new Float64Array(sample.index.length).map((_, at) => read(at));
    return learnRegressor(terms[j], cells);
  });
  if (regressors.length < 2) return undefined;

  const size = 1 + regressors.length;
  const readers = termReaders(regressors, codings, sample);
  const cells = Array.from(sample.index, (_, at) =>
    new Float64Array(size).map((_, j) => (j ? standardised(regressors[j - 1], readers[j - 1](at)) : 1)),
  );
  // Next to nothing with many rows for each regressor, and as much as the rows weigh with one for each.
  const ridge = regressors.length ** 2 / cells.length;
  const moments = incompleteMoments(cells, ridge, poll);
  const precision = inverseOf(moments, size, poll);
  const whitening = inverseColumns(dampedCholesky(moments, new Float64Array(size).fill(1e-12), poll), poll);
  const equations = regressors.flatMap(({ group }, regressor) => {
    if (group !== null) return [];
    const own = 1 + regressor;
    const onEarlier = Float64Array.from(whitening, (column) => column[own]);
    return { regressor, weights: weightsOf(precision[own], own), start: weightsOf(onEarlier, own) };
  });
  return { regressors, equations };
}
