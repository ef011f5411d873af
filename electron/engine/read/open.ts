import { basename } from 'node:path';
import { quote } from '@shared/core/format';
import type { OnProgress } from '@shared/core/progress';
import type { ReadingOptions } from '@shared/core/work/reading';
import { layoutOf } from '@shared/table/assemble';
import { nameColumns } from '@shared/table/names';
import type { ReadContext } from '@shared/table/source';
import { isArff, openArff } from './arff/open-arff';
import { decodeFile, type DecodedFile } from './encoding';
import { betterDialect, findDialect, scan } from './find-dialect';
import { InputFile } from './input-file';
import { Meter } from './meter';
import type { Opened } from './opened';
import { signatureOf, workbookIn } from './signatures';
import type { Spreadsheet } from './spreadsheet/to-xlsx';
import type { Survey } from './survey';
import { TextRows } from './text-rows';
import { chooseEntry, gunzip, packedTwice, unzip, zipRefusal } from './unpack';
import { workbookRefusal } from './xlsx/archive';
import { Zip } from './zip';

const DATASET_READERS = {
  sav: async () => (await import('./spss/read-spss')).readSpss,
  dta: async () => (await import('./stata/read-stata')).readStata,
  parquet: async () => (await import('./parquet/read-parquet')).readParquet,
};

function openText(text: DecodedFile, meter: Meter, context: ReadContext): Omit<Opened, 'mostRows'> {
  const { dialect, rows: preview } = findDialect(() => text.chunks(meter.glance), context);
  const chunks = (): Iterable<Buffer> => text.chunks(meter.rows);
  return {
    context,
    preview,
    separator: dialect.separator,
    walk: (layout, decimal) =>
      new TextRows(scan(chunks, dialect, decimal, context.file), layout, context.file),
    betterDialect: (layout) => betterDialect(chunks, dialect, layout, context),
    reading: (found) => ({ format: 'text', ...dialect, encoding: text.encoding, ...found }),
  };
}

/** One opening of a file, and of what it has to be unpacked or rewritten to. */
class Opening {
  private readonly temporary: InputFile[] = [];

  constructor(private readonly meter: Meter) {}

  /** `isPacked` says that the file came out of an archive. */
  async byContent(input: InputFile, context: ReadContext, isPacked: boolean = false): Promise<Opened> {
    const { meter } = this;
    const { file } = context;
    const signature = signatureOf(input, meter, file);
    switch (signature) {
      case 'gzip':
        if (isPacked) throw packedTwice(file);
        return this.byContent(this.keep(await gunzip(input, meter, file)), context, true);
      case 'zip':
      case 'office': {
        const refuse = signature === 'office' ? workbookRefusal : zipRefusal;
        const zip = await Zip.open(input, (fault) => refuse(fault, file));
        const workbook = workbookIn(zip, file);
        if (workbook === 'xlsx') return this.workbook(input, context);
        if (workbook === 'ods') return this.spreadsheet('ods', input, context, zip);
        if (isPacked) throw packedTwice(file);
        return this.entry(zip, context);
      }
      case 'xls':
      case 'html':
        return this.spreadsheet(signature, input, context);
      case 'sav':
      case 'dta':
      case 'parquet': {
        const { openDataset } = await import('./dataset/open-dataset');
        const read = await DATASET_READERS[signature]();
        return openDataset(await read(input, meter, context), meter, context);
      }
      case undefined: {
        const text = await decodeFile(input, meter, context);
        const open = isArff(text, meter) ? openArff : openText;
        return { ...open(text, meter, context), mostRows: () => input.survey(meter.survey).lines };
      }
    }
  }

  close(): void {
    for (const file of this.temporary) file.close();
  }

  private keep(file: InputFile): InputFile {
    this.temporary.push(file);
    return file;
  }

  private async workbook(input: InputFile, context: ReadContext): Promise<Opened> {
    const { openWorkbook } = await import('./xlsx/open-workbook');
    return openWorkbook(input, this.meter, context);
  }

  private async spreadsheet(
    format: Spreadsheet,
    input: InputFile,
    context: ReadContext,
    zip?: Zip,
  ): Promise<Opened> {
    const { toXlsx } = await import('./spreadsheet/to-xlsx');
    const { xlsx, encoding } = await toXlsx(format, input, this.meter, context, zip);
    const opened = await this.workbook(this.keep(xlsx), context);
    return {
      ...opened,
      reading: (found) => ({ ...opened.reading(found), format, ...(encoding && { encoding }) }),
    };
  }

  /** The tables of an archive are offered as a workbook's sheets are. */
  private async entry(zip: Zip, context: ReadContext): Promise<Opened> {
    const { name, names, sheet } = chooseEntry(zip, context);
    const inner = this.keep(await unzip(zip, name, this.meter, context.file));
    const file = `${context.file} (file ${quote(name)})`;
    const opened = await this.byContent(
      inner,
      { ...context, file, options: { ...context.options, sheet } },
      true,
    );
    if (names.length === 1) return opened;
    return { ...opened, reading: (found) => ({ ...opened.reading(found), sheet: name, sheets: names }) };
  }
}

/** Keeps a file open, in the format that its content shows, for as long as `use` takes. */
export async function withOpened<T>(
  path: string,
  options: ReadingOptions,
  progress: OnProgress,
  use: (opened: Opened, input: InputFile, survey: () => Survey) => T | Promise<T>,
): Promise<T> {
  const meter = new Meter(progress);
  const context: ReadContext = { file: quote(basename(path)), options, warnings: [], tick: meter.tick };
  const input = new InputFile(path, context.file);
  const opening = new Opening(meter);
  try {
    return await use(await opening.byContent(input, context), input, () => input.survey(meter.survey));
  } finally {
    opening.close();
    input.close();
  }
}

/** Looks at the file's start only. */
export function readColumnNames(path: string, options: ReadingOptions, poll: () => void): Promise<string[]> {
  return withOpened(path, options, poll, (opened) => nameColumns(layoutOf(opened, opened.context).layout));
}
