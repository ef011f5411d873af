import { Problem, type Warning } from '../core/problem';
import { decide } from '../metrics/decision';
import { sharedFloat64 } from '../numerics/arrays/shared-arrays';
import { encode } from '../preprocess/encoding';
import { countCodes } from '../table/classes';
import type { Table } from '../table/table';
import { releaseMatrix } from '../wasm/matrix/design-matrix';
import { describeDoubts, inspect } from './doubts';
import { featuresOf } from './features';
import type { Predictor } from './predictor';

export { describeFlags } from './flags';
export { predictRow, type RowPrediction } from './predict-row';
export type { Predictor } from './predictor';

export interface Predictions {
  rows: number;
  /** Row after row, with one for each class. */
  probabilities: Float64Array;
  /** Each row's class; the number of classes stands for undecided. */
  predicted: Int32Array;
  /** Each row's `FLAGS`. */
  flags: Uint8Array;
  /** The rows predicted as each class; with a threshold, then the undecided. */
  counts: number[];
  warnings: Warning[];
}

/** Rows times terms in one design matrix. */
const BLOCK_CELLS = 10_000_000;

/** `table` is as it was read, before any step. Every row gets a prediction. */
export function predictTable(predictor: Predictor, table: Table, poll: () => void): Predictions {
  const { kind, learned, classes, rule } = predictor;
  const { rows } = table;
  const flags = new Uint8Array(rows);
  const inspections = inspect(learned.encoding, featuresOf(predictor, table, poll), flags, poll);
  const columns = inspections.map(({ column }) => column);
  const probabilities = sharedFloat64(rows * classes.length);
  const cells = rows * Math.max(learned.encoding.terms.length, classes.length);
  const blockRows = Math.ceil(rows / Math.ceil(cells / BLOCK_CELLS));
  for (let start = 0; start < rows; start += blockRows) {
    const block = new Int32Array(Math.min(blockRows, rows - start)).map((_, at) => start + at);
    const { matrix } = encode(learned.encoding, columns, block, poll);
    const found = kind.predict(learned.parameters, matrix, poll);
    releaseMatrix(matrix);
    if (!found.every(Number.isFinite)) {
      const message =
        'Some probabilities could not be computed. Look for an extreme value among the new rows.';
      throw new Problem('not-finite', message);
    }
    probabilities.set(found, start * classes.length);
  }
  const predicted = decide({ ...predictor, probabilities }, rule);
  poll();
  const counts = countCodes(predicted, classes.length + Number(rule.threshold !== null));
  return { rows, probabilities, predicted, flags, counts, warnings: describeDoubts(inspections, flags) };
}
