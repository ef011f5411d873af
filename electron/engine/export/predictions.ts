import { decide, type Decision } from '@shared/metrics/decision';
import type { Result } from '@shared/validation/result';
import { describeFlags } from '@shared/predict/flags';
import type { Predictions } from '@shared/predict/predict';
import type { Table } from '@shared/table/table';
import { stillReads } from '../read/read-cells';
import { type Input, writeBesideInput } from './beside-input';
import type { Cell } from './row-writer';

export interface PredictionsExport extends Input {
  path: string;
  predictions: Predictions;
  classes: string[];
  /** Adds a last column that says what is in doubt about each row. */
  withRemarks?: boolean;
}

export interface HeldOutExport extends Omit<Input, 'table'> {
  path: string;
  asRead: Table;
  /** Those of the prepared table, where steps left rows out. */
  sourceRows?: Int32Array | null;
  result: Result;
  rule: Decision;
}

const probabilityNames = (classes: string[]): string[] => classes.map((name) => `p(${name})`);

/** Gives a row's predicted class and then its probabilities. */
function outcomes(
  classes: string[],
  predicted: Int32Array,
  probabilities: Float64Array,
): (at: number) => Cell[] {
  let undecided = 'undecided';
  while (classes.includes(undecided)) undecided = `(${undecided})`;
  const width = classes.length;
  return (at) => [
    classes[predicted[at]] ?? undecided,
    ...probabilities.subarray(at * width, (at + 1) * width),
  ];
}

/** The input's columns, `predicted`, and `p(CLASS)` for each class. Answers with the file's name. */
export function exportPredictions(
  request: PredictionsExport,
  progress: (share: number) => void,
): Promise<string> {
  const { path, predictions, classes, withRemarks } = request;
  const outcome = outcomes(classes, predictions.predicted, predictions.probabilities);
  const names = ['predicted', ...probabilityNames(classes), ...(withRemarks ? ['remarks'] : [])];
  const cellsFor = (row: number): Cell[] =>
    withRemarks ? [...outcome(row), describeFlags(predictions.flags[row])] : outcome(row);
  return writeBesideInput(path, request, { names, count: predictions.rows, cellsFor }, progress);
}

/** The scored rows as their file has them, then `row`, `actual`, `predicted`, and `p(CLASS)` for each class. */
export async function exportHeldOut(
  request: HeldOutExport,
  progress: (share: number) => void,
): Promise<string> {
  const { path, asRead, sourceRows, result, rule } = request;
  const { classes, truth, probabilities } = result.scored;
  const outcome = outcomes(classes, decide(result.scored, rule), probabilities);
  const placeOf = new Int32Array(asRead.rows).fill(-1);
  result.scoredRows.forEach((row, place) => (placeOf[sourceRows ? sourceRows[row] : row] = place));
  const predicted = result.basis === 'training' ? 'predicted (training)' : 'predicted';
  const names = ['row', 'actual', predicted, ...probabilityNames(classes)];
  const cellsFor = (row: number): Cell[] | null =>
    placeOf[row] < 0 ? null : [row + 1, classes[truth[placeOf[row]]], ...outcome(placeOf[row])];
  return writeBesideInput(
    path,
    { ...request, table: asRead },
    { names, count: truth.length, cellsFor },
    progress,
    await stillReads(request.sourcePath, request.options, asRead, () => progress(0)),
  );
}
