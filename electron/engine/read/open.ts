import { basename } from 'node:path';
import { quote } from '@shared/core/format';
import type { ReadingOptions } from '@shared/core/work/reading';
import type { ReadContext } from '@shared/table/source';
import { isArff, openArff } from './arff/open-arff';
import { DataRows } from './data-rows';
import { type DecodedFile, decodeFile } from './encoding';
import { InputFile } from './input-file';
import { Meter } from './meter';
import type { Opened } from './opened';
import { previewText } from './preview';
import { Scanner } from './scanner';
import { type Survey, surveyBytes } from './survey';
import { isWorkbook } from './xlsx/signature';

function openText(text: DecodedFile, meter: Meter, context: ReadContext): Omit<Opened, 'mostRows'> {
  const { separator, rows: preview } = previewText(() => text.chunks(meter.glance), context);
  return {
    context,
    preview,
    separator,
    walk: (layout, decimal) =>
      new DataRows(
        new Scanner(text.chunks(meter.rows), separator, decimal, context.file),
        layout,
        context.file,
      ),
    reading: (found) => ({ format: 'text', separator, encoding: text.encoding, ...found }),
  };
}

async function openByContent(
  input: InputFile,
  meter: Meter,
  context: ReadContext,
  survey: () => Survey,
): Promise<Opened> {
  if (isWorkbook(input, meter, context.file)) {
    const { openWorkbook } = await import('./xlsx/open-workbook');
    return openWorkbook(input, meter, context);
  }
  const text = await decodeFile(input, meter, context);
  const open = isArff(text, meter) ? openArff : openText;
  return { ...open(text, meter, context), mostRows: () => survey().lines };
}

/** Keeps a file open, in the format that its content shows, for as long as `use` takes. */
export async function withOpened<T>(
  path: string,
  options: ReadingOptions,
  progress: (share: number) => void,
  use: (opened: Opened, input: InputFile, survey: () => Survey) => T | Promise<T>,
): Promise<T> {
  const meter = new Meter(progress);
  const context: ReadContext = { file: quote(basename(path)), options, warnings: [], tick: meter.tick };
  const input = new InputFile(path, context.file);
  let surveyed: Survey | undefined;
  const survey = (): Survey => (surveyed ??= surveyBytes(input.chunks(meter.survey)));
  try {
    return await use(await openByContent(input, meter, context, survey), input, survey);
  } finally {
    input.close();
  }
}
