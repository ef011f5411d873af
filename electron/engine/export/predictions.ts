import { decide, type Decision } from '@shared/metrics/decision';
import { describeFlags } from '@shared/predict/flags';
import type { Predictions } from '@shared/predict/predict';
import type { Table } from '@shared/table/table';
import type { Result } from '@shared/validation/result';
import { stillReads } from '../read/read-cells';
import { writeBesideInput, type Input } from './beside-input';
import type { Cell } from './row-writer';

export interface PredictionsExport extends Input {
  path: string;
  predictions: Predictions;
  classes: string[];
  /** Adds a last column with this name of the model. */
  model?: string;
  /** Adds a column that says what is in doubt about each row. */
  withRemarks?: boolean;
}

export interface HeldOutExport extends Omit<Input, 'table'> {
  path: string;
  asRead: Table;
  /** Those of the prepared table, where steps left rows out. */
  sourceRows?: Int32Array | null;
  model: string;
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
  const { path, predictions, classes, model, withRemarks } = request;
  const outcome = outcomes(classes, predictions.predicted, predictions.probabilities);
  const named = model === undefined ? [] : [model];
  const names = [
    'predicted',
    ...probabilityNames(classes),
    ...(withRemarks ? ['remarks'] : []),
    ...named.map(() => 'model'),
  ];
  const cellsFor = (row: number): Cell[] =>
    withRemarks
      ? [...outcome(row), describeFlags(predictions.flags[row]), ...named]
      : [...outcome(row), ...named];
  return writeBesideInput(path, request, { names, count: predictions.rows, cellsFor }, progress);
}

/** The scored rows as their file has them, then `row`, `actual`, `predicted`, each `p(CLASS)` and `model`. */
export async function exportHeldOut(
  request: HeldOutExport,
  progress: (share: number) => void,
): Promise<string> {
  const { path, asRead, sourceRows, model, result, rule } = request;
  const { classes, truth, probabilities } = result.scored;
  const outcome = outcomes(classes, decide(result.scored, rule), probabilities);
  const placeOf = new Int32Array(asRead.rows).fill(-1);
  result.scoredRows.forEach((row, place) => (placeOf[sourceRows ? sourceRows[row] : row] = place));
  const predicted = result.basis === 'training' ? 'predicted (training)' : 'predicted';
  const names = ['row', 'actual', predicted, ...probabilityNames(classes), 'model'];
  const cellsFor = (row: number): Cell[] | null =>
    placeOf[row] < 0 ? null : [row + 1, classes[truth[placeOf[row]]], ...outcome(placeOf[row]), model];
  return writeBesideInput(
    path,
    { ...request, table: asRead },
    { names, count: truth.length, cellsFor },
    progress,
    await stillReads(request.sourcePath, request.options, asRead, () => progress(0)),
  );
}
