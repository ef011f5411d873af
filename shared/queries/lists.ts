/** A predicted list, from any source. These serve the list's queries, its export and the command line. */

import { countAppends } from '../core/work/step';
import { rowsToExplain, type RowsToExplain } from '../explain/contributions/rows';
import { gather } from '../numerics/arrays/positions';
import { wholeList, type PredictionList } from '../predict/list';
import { lineageOf } from '../prepare/lineage';
import type { Table } from '../table/table';
import { blankPredictions, referenceRows, scoredPredictions } from './entries/own-rows';
import { tableBeforeStep } from './entries/preparing';
import type { Context, Fitted } from './query';
import type { ListedRows } from './schemas/engine';

/** The table as it was read, with the rows of every appended file. */
export async function wholeTable({ table, work, ask }: Context): Promise<Table> {
  const step = countAppends(work.steps);
  return (step > 0 && (await ask(tableBeforeStep, { step }))) || table.asRead;
}

/** Null where the model's result has gone. */
export async function listOf(
  context: Context,
  fitted: Fitted,
  rows: ListedRows,
): Promise<PredictionList | null> {
  const { fit } = fitted.result;
  if (typeof rows === 'object') {
    const { table, predictions } = await context.predictFile(fitted, rows);
    return wholeList(fit, table, predictions);
  }
  const own = await context.ask(rows === 'blank' ? blankPredictions : scoredPredictions, {
    model: fitted.model.id,
  });
  if (!own) return null;
  const { sourceRows } = context.table.prepared;
  const list = wholeList(fit, await wholeTable(context), own.predictions);
  return {
    ...list,
    tableRows: sourceRows ? gather(sourceRows, own.rows) : own.rows,
    truth: own.truth,
    foldOf: own.foldOf,
  };
}

export async function explainable(
  { table, ask }: Context,
  { result }: Fitted,
  list: PredictionList,
  positions: Int32Array,
): Promise<RowsToExplain | null> {
  const reference = await ask(referenceRows, {});
  const fits = list.foldOf ? result.folds : [result.fit];
  return reference && rowsToExplain(list, positions, { fits, reference, lineage: lineageOf(table.prepared) });
}
