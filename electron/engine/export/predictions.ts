import { bisectRight, group, range, sum } from 'd3-array';
import { explainRows, type ExplainedRow, type RowsToExplain } from '@shared/explain/contributions/rows';
import { decide, type Decision } from '@shared/metrics/decision';
import { positionsWhere } from '@shared/numerics/arrays/positions';
import { describeFlags } from '@shared/predict/flags';
import type { Predictions } from '@shared/predict/predict';
import { wordReasons } from '@shared/present/reasons';
import type { Table } from '@shared/table/table';
import { oncePerRow } from '@shared/task/weights';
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
  /** The only predictions to write, in this order, and the input's row for each. */
  picked?: { positions: Int32Array; rows: Int32Array };
  /** Adds a first column with each row's number. */
  withRowNumbers?: boolean;
  /** The rows that are written, with how many reasons each gets, and whether its contributions too. */
  explaining?: { source: RowsToExplain; reasons: number; contributions: boolean };
  /** Of the project's own table, which its source may no longer give. */
  own?: { isAppended: boolean; isTraining: boolean };
}

export interface HeldOutExport extends Omit<Input, 'table'> {
  path: string;
  asRead: Table;
  /** `asRead` has the rows of further files too, so the cells are written as the table has them. */
  isAppended?: boolean;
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

/** The columns that explain a row, and a function that gives each next row's cells. */
function explanations(
  explaining: PredictionsExport['explaining'],
  poll: () => void,
): { names: string[]; next: () => Cell[] } {
  if (!explaining) return { names: [], next: () => [] };
  const { source, reasons, contributions } = explaining;
  const places = range(reasons);
  const rows = explainRows(source, poll);
  return {
    names: [
      ...places.map((place) => `reason_${place + 1}`),
      ...(contributions ? ['base', ...source.reference.columns.map(({ name }) => `c(${name})`)] : []),
    ],
    next() {
      const row = rows.next().value as ExplainedRow;
      const words = reasons > 0 ? wordReasons(source, row, reasons) : [];
      return [
        ...places.map((place) => words.at(place) ?? null),
        ...(contributions ? [row.base, ...row.values] : []),
      ];
    },
  };
}

/** The input's columns, `predicted`, and `p(CLASS)` for each class. Answers with the file's name. */
export async function exportPredictions(
  request: PredictionsExport,
  progress: (share: number) => void,
): Promise<string> {
  const { path, predictions, classes, model, withRemarks, withRowNumbers, picked, own } = request;
  let reached = 0;
  const poll = (): void => progress(reached);
  const outcome = outcomes(classes, predictions.predicted, predictions.probabilities);
  const explanation = explanations(request.explaining, poll);
  const named = model === undefined ? [] : [model];
  const names = [
    ...(withRowNumbers ? ['row'] : []),
    own?.isTraining ? 'predicted (training)' : 'predicted',
    ...probabilityNames(classes),
    ...explanation.names,
    ...(withRemarks ? ['remarks'] : []),
    ...named.map(() => 'model'),
  ];
  let written = 0;
  const linesFor = (row: number): Cell[][] => {
    const at = picked ? picked.positions[written++] : row;
    const remarks = withRemarks ? [describeFlags(predictions.flags[at])] : [];
    return [
      [...(withRowNumbers ? [row + 1] : []), ...outcome(at), ...explanation.next(), ...remarks, ...named],
    ];
  };
  return writeBesideInput(
    path,
    request,
    { names, count: picked?.rows.length ?? predictions.rows, order: picked?.rows, linesFor },
    (share) => progress((reached = share)),
    !own || (!own.isAppended && (await stillReads(request.sourcePath, request.options, request.table, poll))),
  );
}

/** The places of one row's repeats, by the fold that scored them. */
function repeatsFrom({ scoredRows, scored: { foldOf } }: Result, first: number): number[][] {
  if (first < 0) return [];
  const places = range(first, bisectRight(scoredRows, scoredRows[first], first));
  return [...group(places, (place) => foldOf?.[place]).values()];
}

/**
 * The scored rows as their file has them, then `row`, `actual`, `predicted`, each `p(CLASS)` and `model`. A row with
 * a count has a line for each fold that scored it, and `rows scored` says how many of its cases that fold had.
 */
export async function exportHeldOut(
  request: HeldOutExport,
  progress: (share: number) => void,
): Promise<string> {
  const { path, asRead, sourceRows, model, result, rule } = request;
  const { classes, truth, probabilities } = result.scored;
  const outcome = outcomes(classes, decide(result.scored, rule), probabilities);
  const placeOf = new Int32Array(asRead.rows).fill(-1);
  const firsts = oncePerRow(
    positionsWhere(truth.length, () => true),
    result.scoredRows,
  );
  for (const place of firsts)
    placeOf[sourceRows?.[result.scoredRows[place]] ?? result.scoredRows[place]] = place;
  const counted = firsts.length < truth.length;
  const predicted = result.basis === 'training' ? 'predicted (training)' : 'predicted';
  const names = [
    'row',
    'actual',
    predicted,
    ...probabilityNames(classes),
    'model',
    ...(counted ? ['rows scored'] : []),
  ];
  const linesFor = (row: number): Cell[][] =>
    repeatsFrom(result, placeOf[row]).map((places) => [
      row + 1,
      classes[truth[places[0]]],
      ...outcome(places[0]),
      model,
      ...(counted ? [places.length] : []),
    ]);
  const count = counted ? sum(firsts, (first) => repeatsFrom(result, first).length) : truth.length;
  return writeBesideInput(
    path,
    { ...request, table: asRead },
    { names, count, linesFor },
    progress,
    !request.isAppended && (await stillReads(request.sourcePath, request.options, asRead, () => progress(0))),
  );
}
