import { basename } from 'node:path';
import { plural, quote } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import { isEarlierVersion } from '@shared/pipeline/pipeline';
import { isSameFile } from '../engine/disk/same-file';
import { exportPredictions } from '../engine/export';
import { openFitted } from './fitted';
import { readingOptionsOf, type ReadingFlags } from './reading-flags';
import { paragraphs, plainWarning, printable, printWarnings } from './text';

export interface PredictFlags extends ReadingFlags {
  model?: string;
  out: string;
  remarks?: boolean;
  nameModel?: boolean;
}

const ignore = (): void => {};

export async function predict(projectPath: string, sourcePath: string, flags: PredictFlags): Promise<string> {
  if (isSameFile(flags.out, projectPath))
    throw new Problem(
      'same-file',
      `${quote(basename(flags.out))} is the project. Choose another name for --out.`,
    );
  const { context, fitted } = await openFitted(projectPath, flags.model);

  const source = { id: sourcePath, name: basename(sourcePath) };
  const read = await context.predictFile(fitted, { source, reading: readingOptionsOf(flags) });
  const { classes } = context.work.task;
  const request = {
    ...read,
    path: flags.out,
    sourcePath,
    classes,
    model: flags.nameModel ? fitted.model.name : undefined,
    withRemarks: flags.remarks,
  };
  const name = await exportPredictions(request, ignore);
  const model = quote(fitted.model.name);
  return paragraphs(
    printable(`Predicted ${plural(read.table.rows, 'row')} with ${model}, into ${quote(name)}.`),
    isEarlierVersion(fitted.result.fit)
      ? printable(
          `Note: ${model} was fitted by an earlier version of Sepal, and predicts as it did then. To bring it up to date, open the project and choose Fit again.`,
        )
      : undefined,
    printWarnings([...read.table.warnings, ...read.predictions.warnings].map(plainWarning)),
  );
}
