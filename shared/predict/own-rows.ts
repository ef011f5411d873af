import { decide, type Decision } from '../metrics/decision';
import { gather, positionsWhere } from '../numerics/arrays/positions';
import { sharedFloat64 } from '../numerics/arrays/shared-arrays';
import { rowsFor } from '../preprocess/rows';
import { countCodes } from '../table/classes';
import { isMissing, type Column, type Table } from '../table/table';
import { findColumn } from '../task/dataset';
import { oncePerRow } from '../task/weights';
import type { Result } from '../validation/result';
import { featureAt } from './features';
import { FLAGS } from './flags';
import type { PredictionList } from './list';
import { predictFeatures } from './predict';
import type { Predictor } from './predictor';

/** Predictions for rows of the table that the model was fitted to. `rows` are those of the prepared table. */
type OwnRows = Pick<PredictionList, 'predictions' | 'truth' | 'foldOf'> & { rows: Int32Array };

export function rowsWithoutTarget(prepared: Table, target: string): Int32Array {
  const column = findColumn(prepared, target);
  return positionsWhere(prepared.rows, (row) => isMissing(column, row));
}

/** No model has learned from these, so the final fit predicts them as it would a file. */
export function predictBlankRows(
  predictor: Pick<Predictor, 'fit' | 'rule'>,
  columns: Column[],
  rows: Int32Array,
  poll: () => void,
): OwnRows {
  const wanted = rowsFor(predictor.fit.preprocessing.codings, { columns, index: rows });
  const features = wanted.columns.map((column) => featureAt(column, rows));
  return { rows, predictions: predictFeatures(predictor, features, rows.length, poll) };
}

/** Each as the fit that scored it predicted it. A row with a count comes once. */
export function scoredOwnRows(
  { scored, scoredRows, unseen }: Pick<Result, 'scored' | 'scoredRows' | 'unseen'>,
  rule: Decision,
  columns: Column[],
): OwnRows {
  const places = oncePerRow(
    positionsWhere(scoredRows.length, () => true),
    scoredRows,
  );
  const [rows, width] = [gather(scoredRows, places), scored.classes.length];
  const probabilities = sharedFloat64(places.length * width);
  for (let at = 0; at < probabilities.length; at++)
    probabilities[at] = scored.probabilities[places[Math.floor(at / width)] * width + (at % width)];
  const predicted = gather(decide(scored, rule), places);
  return {
    rows,
    truth: gather(scored.truth, places),
    foldOf: scored.foldOf && gather(scored.foldOf, places),
    predictions: {
      rows: rows.length,
      probabilities,
      predicted,
      flags: new Uint8Array(places.map((place) => unseen[place] * FLAGS.unseenLevel)),
      counts: countCodes(predicted, width + Number(rule.threshold !== null)),
      warnings: [],
      features: { columns, index: rows },
    },
  };
}
