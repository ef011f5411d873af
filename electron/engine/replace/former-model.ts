import type { Bound } from '@shared/binding/bind';
import type { FormerModel } from '@shared/binding/former';
import type { Context } from '@shared/queries/query';
import { QUERIES } from '@shared/queries/registry';
import { findColumn } from '@shared/task/dataset';
import { finalTraining } from '@shared/task/sample';

/** The model that predicts, as it is before the table is replaced. Null where it has no result. */
export async function formerModel(
  { table, work, dataset, results, ask }: Context,
  { columnNames, classNames }: Bound,
): Promise<FormerModel | null> {
  const model = (await ask(QUERIES.predictingModel, {}))?.id ?? results.at(0)?.model.id;
  const predictor = model === undefined ? null : await ask(QUERIES.predictor, { model });
  if (model === undefined || !predictor || !dataset) return null;
  const columns = predictor.fit.preprocessing.codings.map(({ feature }) =>
    findColumn(table.prepared, feature),
  );
  return {
    model,
    file: table.recipe.source.name,
    predictor,
    learned: { columns, rows: finalTraining(dataset).rows },
    recalibratedOn: work.models.find(({ id }) => id === model)?.recalibration?.file,
    columnNames,
    classNames,
  };
}
