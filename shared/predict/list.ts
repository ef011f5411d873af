import { maxIndex } from 'd3-array';
import { positionsWhere } from '../numerics/arrays/positions';
import type { Pipeline } from '../pipeline/pipeline';
import type { Table } from '../table/table';
import type { Predictions } from './predict';

/** Predicted rows, with the table that they come from. A position counts these rows, and not the table's. */
export interface PredictionList extends Pick<Pipeline, 'classes' | 'positive'> {
  /** As it was read, before any step. */
  table: Table;
  /** The table's row at each position. */
  tableRows: Int32Array;
  predictions: Predictions;
  /** Of rows that were scored: each one's class, and under cross-validation its fold. */
  truth?: Int32Array;
  foldOf?: Int32Array;
}

export interface ListFilter {
  /** The number of classes stands for undecided. */
  predicted: number | null;
  /** Only the rows with a remark. */
  doubtful: boolean;
  /** The most rows to keep. */
  top: number | null;
}

/** The positive class, or with more than two the row's likeliest. */
export function classInQuestion({ classes, positive, predictions }: PredictionList, at: number): number {
  if (classes.length === 2) return positive;
  return maxIndex(predictions.probabilities.subarray(at * classes.length, (at + 1) * classes.length));
}

export function chanceInQuestion(list: PredictionList, at: number): number {
  return list.predictions.probabilities[at * list.classes.length + classInQuestion(list, at)];
}

/** The positions that pass, likeliest first: for the class that is filtered by, if any. Ties keep the file's order. */
export function likeliestRows(list: PredictionList, { predicted, doubtful, top }: ListFilter): Int32Array {
  const { classes, predictions } = list;
  const isOfClass = predicted !== null && predicted < classes.length;
  const chances = new Float64Array(predictions.rows).map((_, at) =>
    isOfClass ? predictions.probabilities[at * classes.length + predicted] : chanceInQuestion(list, at),
  );
  return positionsWhere(
    predictions.rows,
    (at) =>
      (predicted === null || predictions.predicted[at] === predicted) &&
      (!doubtful || predictions.flags[at] > 0),
  )
    .sort((a, b) => chances[b] - chances[a] || a - b)
    .slice(0, top ?? undefined);
}

export interface Ranking {
  /** At each position, from 1 for the likeliest row that passes the filter. */
  ranks: Int32Array;
  /** The class whose probability orders the rows; null where that is each row's own likeliest. */
  leadingClass: number | null;
}

export function rankRows(list: PredictionList, filter: ListFilter): Ranking {
  const ranks = new Int32Array(list.predictions.rows);
  likeliestRows(list, filter).forEach((at, place) => (ranks[at] = place + 1));
  return { ranks, leadingClass: list.classes.length === 2 ? list.positive : null };
}

const ROWS_TO_TELL_IDS = 1_000;

/** Whether the first column names the rows: free text, or whole numbers that never repeat. */
export function startsWithId({ columns: [first] }: Table): boolean {
  if (first.kind !== 'number') return first.kind === 'text';
  const values = first.values.subarray(0, ROWS_TO_TELL_IDS);
  return values.every(Number.isInteger) && new Set(values).size === values.length;
}

/** Of every row of a table. */
export function wholeList(
  { classes, positive }: Pipeline,
  table: Table,
  predictions: Predictions,
): PredictionList {
  return { classes, positive, table, tableRows: predictions.features.index, predictions };
}
