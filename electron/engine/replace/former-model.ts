import type { Bound } from '@shared/binding/bind';
import type { FormerModel } from '@shared/binding/former';
import { learnedRows } from '@shared/monitor/overlap';
import { wholeTable } from '@shared/queries/lists';
import type { Context } from '@shared/queries/query';
import { QUERIES } from '@shared/queries/registry';

/** The model that predicts, as it is before the table is replaced. Null where it has no result. */
export async function formerModel(
  context: Context,
  { columnNames, classNames }: Bound,
): Promise<FormerModel | null> {
  const { table, work, dataset, results, ask } = context;
  const model = (await ask(QUERIES.predictingModel, {}))?.id ?? results.at(0)?.model.id;
  const predictor = model === undefined ? null : await ask(QUERIES.predictor, { model });
  if (model === undefined || !predictor || !dataset) return null;
  const rows = learnedRows(dataset).map((row) => table.prepared.sourceRows?.[row] ?? row);
  return {
    model,
    file: table.recipe.source.name,
    predictor,
    learned: { table: await wholeTable(context), rows },
    task: work.task,
    recalibratedOn: work.models.find(({ id }) => id === model)?.recalibration?.file,
    columnNames,
    classNames,
  };
}
