import { countAppends } from '@shared/core/work/step';
import { gather, positionsWhere } from '@shared/numerics/arrays/positions';
import { rankRows } from '@shared/predict/list';
import { LISTED_REASONS } from '@shared/present/reasons';
import { explainable, listOf } from '@shared/queries/lists';
import type { Context, Fitted } from '@shared/queries/query';
import { QUERIES } from '@shared/queries/registry';
import type { Export } from '@shared/queries/schemas/engine';
import type { PredictionsExport } from '../export/predictions';
import type { Session } from './session';

type Wanted = Extract<Export, { what: 'predictions' }>;

/** What the job needs to export a predicted list, but for its path; null where the result has gone. */
export async function listExport(
  session: Session,
  context: Context,
  fitted: Fitted,
  { model, rows, choice }: Wanted,
): Promise<Omit<PredictionsExport, 'path'> | null> {
  const { work, ask, predictFile } = context;
  const list = await listOf(context, fitted, rows);
  const chosen = choice && (await ask(QUERIES.listOrder, { model, rows, choice }));
  const source = list && chosen && (await explainable(context, fitted, list, chosen));
  if (!list || (choice && !source)) return null;
  const { table, tableRows, predictions, classes } = list;
  const isFile = typeof rows === 'object';
  const positions = chosen ?? (isFile ? null : positionsWhere(predictions.rows, () => true));
  const input = isFile
    ? {
        sourcePath: await session.newRowsPath(rows.source),
        options: (await predictFile(fitted, rows)).options,
      }
    : {
        sourcePath: await session.readablePath(work.source),
        options: work.reading,
        own: {
          isAppended: countAppends(work.steps) > 0,
          isTraining: rows === 'scored' && fitted.result.basis === 'training',
        },
      };
  return {
    ...input,
    table,
    predictions,
    classes,
    model: fitted.model.name,
    withRemarks: predictions.flags.some((flag) => flag !== 0),
    ...(positions && { picked: { positions, rows: gather(tableRows, positions) }, withRowNumbers: true }),
    ...(choice && { ranked: rankRows(list, choice.filter) }),
    ...(source && { explaining: { source, reasons: LISTED_REASONS, contributions: false } }),
  };
}
