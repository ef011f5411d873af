import { group, mean, sort } from 'd3-array';
import { dampedCholesky, inverseColumns } from '../../numerics/algebra/cholesky';
import { incompleteMoments, inverseOf, iterationWork } from '../../numerics/statistics/incomplete-moments';
import type { ProblemSize } from '../../task/size';
import { createMatrix, releaseMatrix, writeColumn } from '../../wasm/matrix/design-matrix';
import { rowsOf } from '../../wasm/matrix/row-source';
import { crossProducts } from '../../wasm/passes/hessian';
import { valuesOf, type Coding } from '../coding';
import type { EncodedTerm } from '../design/term';
import type { Rows } from '../rows';
import { standardised, termCells, type FillRegression } from './regression';
import { gapsOf, learnRegressor, MOST_REGRESSORS, subsample, screenTerms } from './regressors';

/** Equations for a table without gaps serve only another table, and must not slow this one. */
const SAMPLE = { rows: 50_000, rowsWithoutGaps: 2000, cells: 500_000, leastRows: 500, iterationWork: 1e8 };

function affordableSample(terms: EncodedTerm[], codings: Coding[], rows: Rows): Rows {
  const gappy = terms
    .filter(({ source }) => gapsOf(codings[source]) > 0)
    .map(({ source }) => valuesOf(rows.columns[source]));
  const most = gappy.length > 0 ? SAMPLE.rows : SAMPLE.rowsWithoutGaps;
  const sample = subsample(rows, Math.min(most, SAMPLE.cells / terms.length));
  const gaps = new Int32Array(sample.index.length);
  for (const values of gappy)
    for (let at = 0; at < gaps.length; at++) if (Number.isNaN(values[sample.index[at]])) gaps[at]++;
  const work = mean(gaps, (count) => iterationWork(count, terms.length)) ?? 0;
  return subsample(sample, Math.max(SAMPLE.leastRows, SAMPLE.iterationWork / work));
}

/** The mean of x x', where x is a row of `columns`, the first of which is all ones. Writes 0 in their gaps. */
function momentsOf(columns: Float64Array[], poll: () => void): Float64Array {
  const [size, count] = [columns.length, columns[0].length];
  const matrix = createMatrix(count, size);
  const gapsOfRow = new Map<number, number[]>();
  columns.forEach((cells, column) => {
    for (let row = 0; row < count; row++) {
      if (!Number.isNaN(cells[row])) continue;
      cells[row] = 0;
      if (!gapsOfRow.get(row)?.push(column)) gapsOfRow.set(row, [column]);
    }
    writeColumn(matrix, column, cells);
  });
  const { read } = rowsOf(matrix);
  const patterns = Array.from(group(gapsOfRow, ([, gaps]) => gaps.join()).values(), (alike) => ({
    gaps: alike[0][1],
    rows: alike.map(([row]) => read(row).slice()),
  }));
  const known = crossProducts(matrix, poll);
  releaseMatrix(matrix);
  // A ridge: next to nothing with many rows for each regressor, and as much as the rows weigh with one for each.
  for (let j = 1; j < size; j++) known[j * size + j] += (size - 1) ** 2 / count;
  return incompleteMoments(known, count, patterns, poll);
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
  const learned = terms.flatMap((term) => {
    poll();
    const cells = termCells(term, codings, sample);
    const regressor = learnRegressor(term, cells);
    if (!regressor) return [];
    for (let at = 0; at < cells.length; at++) cells[at] = standardised(regressor, cells[at]);
    return { regressor, cells };
  });
  if (learned.length < 2) return undefined;
  const regressors = learned.map(({ regressor }) => regressor);
  const size = 1 + regressors.length;
  const moments = momentsOf(
    [new Float64Array(sample.index.length).fill(1), ...learned.map(({ cells }) => cells)],
    poll,
  );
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

/** To sort and standardise a cell of the sample; for each gappy number and cubed regressor; and for EM at most. */
const SECONDS = { cell: 1.5e-7, iterating: 2.5e-8, mostIterating: 0.6 };

/** About how long it takes to learn the regression and to fill the gaps. */
export function regressionSeconds({ rows, terms, gapTerms = 0 }: ProblemSize): number {
  if (gapTerms === 0) return 0;
  const regressors = Math.min(terms, MOST_REGRESSORS);
  const iterating = Math.min(SECONDS.mostIterating, SECONDS.iterating * gapTerms * regressors ** 3);
  return SECONDS.cell * Math.min(rows * regressors, SAMPLE.cells) + iterating;
}
