import { Problem, type Warning } from '../core/problem';
import { decide } from '../metrics/decision';
import { allPositions } from '../numerics/arrays/positions';
import { sharedFloat64 } from '../numerics/arrays/shared-arrays';
import { predict } from '../pipeline/pipeline';
import type { Rows } from '../preprocess/rows';
import { countCodes } from '../table/classes';
import type { Column, Table } from '../table/table';
import { describeDoubts, inspect } from './doubts';
import { featuresOf, type Feature } from './features';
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
  /** What the model was given. */
  features: Rows<Column>;
}

/** `table` is as it was read, before any step. Every row gets a prediction. */
export function predictTable(predictor: Predictor, table: Table, poll: () => void): Predictions {
  return predictFeatures(predictor, featuresOf(predictor, table, poll), table.rows, poll);
}

/** The features are in the order of the fit's codings. */
export function predictFeatures(
  { fit, rule }: Pick<Predictor, 'fit' | 'rule'>,
  given: Feature[],
  rows: number,
  poll: () => void,
): Predictions {
  const { classes } = fit;
  const flags = new Uint8Array(rows);
  const inspections = inspect(fit.preprocessing, given, flags, poll);
  const features = {
    columns: inspections.map(({ column }) => column),
    index: allPositions(rows),
  };
  const probabilities = sharedFloat64(rows * classes.length);
  probabilities.set(predict(fit, features, poll));
  if (!probabilities.every(Number.isFinite)) {
    const message = 'Some probabilities could not be computed. Look for an extreme value among the new rows.';
    throw new Problem('not-finite', message);
  }
  const predicted = decide({ ...fit, probabilities }, rule);
  poll();
  const counts = countCodes(predicted, classes.length + Number(rule.threshold !== null));
  return {
    rows,
    probabilities,
    predicted,
    flags,
    counts,
    features,
    warnings: describeDoubts(inspections, flags),
  };
}
