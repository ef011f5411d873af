import { bisectLeft, cumsum } from 'd3-array';
import { allPositions, valuesAt } from '../numerics/arrays/positions';
import { extraRowWork, inputWidth, isSampled, withDraws, type Pipeline } from '../pipeline/pipeline';
import type { Rows } from '../preprocess/rows';
import { cellsAt } from '../table/cells-at';
import type { Column } from '../table/table';
import type { Dataset } from '../task/dataset';
import { finalTraining, stratifiedSample } from '../task/sample';
import { rowWork } from './row-work';

/** Averaging a sampled model over all its draws, once for each feature, would take too long. */
const DRAWS = 25;
/** In nanoseconds: gathering a row's cells, encoding them and scoring the outcome. */
const LEAST_ROW_COST = 1_000;

/** The fit as it is explained. */
export function quickFit(fit: Pipeline): Pipeline {
  return isSampled(fit) ? withDraws(fit, DRAWS) : fit;
}

/** How many rows the quick fit predicts in about so many seconds. It depends on no clock, and so is the same everywhere. */
export function affordableRows(fit: Pipeline, seconds: number): number {
  const sampled = isSampled(fit);
  const work = rowWork({ terms: inputWidth(fit), classes: fit.classes.length, sampled });
  return Math.floor((1e9 * seconds) / (LEAST_ROW_COST + extraRowWork(fit) + (sampled ? DRAWS : 1) * work));
}

/** A copy of these rows of the features, in which a column can be replaced. */
export function copyRows(columns: Column[], rows: Int32Array): Rows<Column> {
  return {
    columns: columns.map((column) => cellsAt(column, rows)),
    index: allPositions(rows.length),
  };
}

export function withColumn(rows: Rows<Column>, column: Column): Rows<Column> {
  return { ...rows, columns: rows.columns.map((own) => (own.name === column.name ? column : own)) };
}

/** Up to `count` training rows that stand for all. Under survey weights, each comes as often as its weight asks. */
export function representativeRows(dataset: Dataset, count: number): Int32Array {
  const training = finalTraining(dataset);
  if (!dataset.weights) return stratifiedSample(training, count).rows;
  const totals = cumsum(valuesAt(dataset.weights, training.positions));
  const step = totals[totals.length - 1] / count;
  return new Int32Array(count).map((_, at) => training.rows[bisectLeft(totals, (at + 0.5) * step)]);
}
