import { basename } from 'node:path';
import { quote } from '@shared/format';
import { assembleTable } from '@shared/table/assemble';
import { excerpt } from '@shared/table/cells';
import type { ReadingOptions } from '@shared/table/reading';
import type { ReadContext, RowSource } from '@shared/table/source';
import { type Column, isNumeric, type Table } from '@shared/table/table';
import { collectRows } from './collect';
import { detectEncoding, transcoderFor } from './encoding';
import { InputFile } from './input-file';
import { previewText } from './preview';
import { Scanner } from './scanner';
import { type Survey, surveyFile } from './survey';

const CELLS_PER_REPORT = 64;

/** Joins the passes over a file into one share that never goes back. */
class Meter {
  private share = 0;
  private cells = 0;

  constructor(private readonly progress: (share: number) => void) {}

  readonly tick = (cells: number = 1): void => {
    this.cells += cells;
    if (this.cells < CELLS_PER_REPORT) return;
    this.cells = 0;
    this.progress(this.share);
  };

  pass(from: number, to: number): (share: number) => void {
    return (share) => {
      this.share = Math.max(this.share, from + share * (to - from));
      this.progress(this.share);
    };
  }
}

function checkCharacters(columns: Column[], { warnings, tick }: ReadContext): void {
  const isDamaged = (text: string): boolean => {
    tick();
    return text.includes('\ufffd');
  };
  for (const column of columns) {
    const damaged = isDamaged(column.name)
      ? column.name
      : !isNumeric(column) && column.levels.find(isDamaged);
    if (!damaged) continue;
    const message = `Some characters could not be read, as in ${quote(excerpt(damaged))}. Try another encoding.`;
    warnings.push({ code: 'damaged-characters', message });
    return;
  }
}

async function readText(input: InputFile, meter: Meter, context: ReadContext): Promise<Omit<Table, 'name'>> {
  const { file, options, warnings } = context;
  const encoding = options.encoding ?? (await detectEncoding(input.chunks(meter.pass(0, 0.05)), file));
  const transcode = await transcoderFor(encoding);
  const { separator, rows: preview } = previewText(() => transcode(input.chunks(meter.pass(0, 0))), context);

  let survey: Survey | undefined;
  const surveyed = (): Survey => (survey ??= surveyFile(input.chunks(meter.pass(0.05, 0.2))));
  const source: RowSource = {
    preview,
    separator,
    collect(layout, verbatim, decimal) {
      const scan = (): Scanner =>
        new Scanner(transcode(input.chunks(meter.pass(0.2, 0.95))), separator, decimal, file);
      const collected = collectRows(scan, surveyed().lines, layout, verbatim, file);
      input.checkUnchanged();
      return collected;
    },
  };
  const { rows, columns, reading } = assembleTable(source, context);
  checkCharacters(columns, context);
  return {
    hash: surveyed().hash,
    rows,
    columns,
    reading: { format: 'text', separator, encoding, ...reading },
    warnings,
  };
}

/** Reads a delimited text file. `progress` is called often, and may throw to cancel. */
export async function readTable(
  path: string,
  options: ReadingOptions,
  progress: (share: number) => void,
): Promise<Table> {
  const name = basename(path);
  const meter = new Meter(progress);
  const context: ReadContext = { file: quote(name), options, warnings: [], tick: meter.tick };
  const input = new InputFile(path, context.file);
  try {
    const table = await readText(input, meter, context);
    progress(1);
    return { name, ...table };
  } finally {
    input.close();
  }
}
