import { positionsWhere } from '../../numerics/arrays/positions';
import {
  createMatrix,
  releaseMatrix,
  writeColumn,
  writeScaledColumns,
} from '../../wasm/matrix/design-matrix';
import type { Coding } from '../coding';
import { redundantColumns } from '../design/collinearity';
import type { Rows } from '../rows';
import { termCells, type FillRegression, type Regressor } from './regression';
import { gapsOf, subsample } from './regressors';

/** A standardised weight below this is taken for noise. */
const NEGLIGIBLE = 0.01;
const FIRST_ROWS = 1000;

/** Whether the last follows exactly from the others, in the rows that have them all. */
function lastFollows(regressors: Regressor[], codings: Coding[], rows: Rows, poll: () => void): boolean {
  const columns = regressors.map((regressor) => termCells(regressor, codings, rows));
  const whole = positionsWhere(rows.index.length, (at) => columns.every((cells) => !Number.isNaN(cells[at])));
  if (whole.length < 2 * (1 + regressors.length)) return false;
  const matrix = createMatrix(whole.length, 1 + regressors.length);
  writeColumn(matrix, 0, new Float64Array(whole.length).fill(1));
  const scaled = regressors.map(({ center, scale }, j) => ({
    column: 1 + j,
    source: columns[j],
    fill: NaN,
    center,
    scale,
  }));
  writeScaledColumns(matrix, scaled, whole, poll);
  const redundant = redundantColumns(matrix, poll);
  releaseMatrix(matrix);
  return redundant.size === 1 && redundant.has(regressors.length);
}

/**
 * The sources of the numbers with gaps that follow exactly from other features wherever they are known, as a
 * total does. Once filled they would follow only nearly, and a model would fit the fills' small errors.
 */
export function determinedNumbers(
  { regressors, equations }: FillRegression,
  codings: Coding[],
  rows: Rows,
  poll: () => void,
): Set<number> {
  const determined = new Set<number>();
  const sample = subsample(rows, FIRST_ROWS);
  for (const { regressor, weights } of equations.toReversed()) {
    const own = regressors[regressor];
    if (gapsOf(codings[own.source]) === 0) continue;
    const others = regressors.filter(
      ({ source }, j) => Math.abs(weights[1 + j]) > NEGLIGIBLE && !determined.has(source),
    );
    const follows = (within: Rows): boolean => lastFollows([...others, own], codings, within, poll);
    if (others.length > 0 && follows(sample) && follows(rows)) determined.add(own.source);
  }
  return determined;
}
