import type { TrainingData } from '../../models/model';
import { gather } from '../../numerics/arrays/positions';
import { weightsAt } from '../../numerics/statistics/weighted';
import { cellIndex, createMatrix, releaseMatrix } from '../../wasm/matrix/design-matrix';

const ROWS_BETWEEN_POLLS = 4096;

/** Lends `use` the training data with only these columns, and only these rows if any are given. */
export function withColumns<T>(
  data: TrainingData,
  { columns, rows }: { columns: number[]; rows?: Int32Array },
  poll: () => void,
  use: (part: TrainingData) => T,
): T {
  const from = data.matrix;
  const matrix = createMatrix(rows?.length ?? from.rows, columns.length);
  for (let row = 0; row < matrix.rows; row++) {
    if (row % ROWS_BETWEEN_POLLS === 0) poll();
    const source = rows ? rows[row] : row;
    for (let at = 0; at < columns.length; at++)
      matrix.values[cellIndex(columns.length, row, at)] =
        from.values[cellIndex(from.columns, source, columns[at])];
  }
  const used = use({
    ...data,
    matrix,
    terms: columns.map((column) => data.terms[column]),
    ...(rows && {
      labels: gather(data.labels, rows),
      groups: data.groups && gather(data.groups, rows),
      weights: data.weights && weightsAt(data.weights, rows),
    }),
  });
  releaseMatrix(matrix);
  return used;
}
