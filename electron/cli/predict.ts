import { formatCount, plural, quote } from '@shared/core/format';
import { isEarlierVersion } from '@shared/pipeline/pipeline';
import { likeliestRows, rankRows, wholeList } from '@shared/predict/list';
import { explainable } from '@shared/queries/lists';
import { QUERIES } from '@shared/queries/registry';
import { exportPredictions } from '../engine/export/predictions';
import { checkOutIsNotProject, openFitted } from './fitted';
import { withProgress } from './progress';
import { newRowsOptionsOf, type NewRowsFlags } from './reading-flags';
import { fileAt } from './test';
import { paragraphs, plainWarning, printable, printWarnings } from './text';

export interface PredictFlags extends NewRowsFlags {
  model?: string;
  out: string;
  remarks?: boolean;
  nameModel?: boolean;
  top?: number;
  reasons?: number;
  contributions?: boolean;
}

export async function predict(projectPath: string, sourcePath: string, flags: PredictFlags): Promise<string> {
  checkOutIsNotProject(flags.out, projectPath);
  const { context, fitted } = await openFitted(projectPath, flags.model);

  const rows = fileAt(sourcePath, newRowsOptionsOf(flags));
  const read = await context.predictFile(fitted, rows);
  const units = (await context.ask(QUERIES.unitChanges, { model: fitted.model.id, rows })) ?? [];
  const { classes } = context.work.task;
  const { top, reasons = 0, contributions = false } = flags;
  const list = wholeList(fitted.result.fit, read.table, read.predictions);
  const filter = { predicted: null, doubtful: false, top: top ?? null };
  const best = top === undefined ? null : likeliestRows(list, filter);
  const explained =
    (reasons > 0 || contributions) && (await explainable(context, fitted, list, best ?? list.tableRows));
  const request = {
    ...(best && { picked: { positions: best, rows: best }, ranked: rankRows(list, filter) }),
    ...(explained && { explaining: { source: explained, reasons, contributions } }),
    ...read,
    path: flags.out,
    sourcePath,
    classes,
    model: flags.nameModel ? fitted.model.name : undefined,
    withRemarks: flags.remarks,
  };
  const name = await withProgress('Writing', (progress) => exportPredictions(request, progress));
  const written = best ? `and wrote the ${formatCount(best.length)} likeliest ` : '';
  const model = quote(fitted.model.name);
  return paragraphs(
    printable(`Predicted ${plural(read.table.rows, 'row')} with ${model}, ${written}into ${quote(name)}.`),
    isEarlierVersion(fitted.result.fit)
      ? printable(
          `Note: ${model} was fitted by an earlier version of Sepal, and predicts as it did then. To bring it up to date, open the project and choose Fit again.`,
        )
      : undefined,
    printWarnings([...units, ...read.table.warnings, ...read.predictions.warnings].map(plainWarning)),
  );
}
