import { basename, extname } from 'node:path';
import { quote } from '@shared/format';
import { Problem } from '@shared/problem';
import { csvWriter } from './csv';
import type { Cell, Dialect } from './row-writer';
import { writeInPieces } from './write-in-pieces';
import { checkSheetSize, xlsxWriter } from './xlsx';

export type { Cell } from './row-writer';

/** Rows that are pushed, as a file's are while it is read. */
export interface RowSource {
  count: number;
  send(write: (cells: readonly Cell[]) => void): void | Promise<void>;
}

const CELLS_PER_REPORT = 2_000;
/** A spreadsheet would refuse CSV under one of these names, or warn of damage. */
const OTHER_WORKBOOKS = ['.xls', '.xlsm', '.xlsb', '.ods'];

function asSource(rows: Iterable<readonly Cell[]> | RowSource): RowSource {
  if ('send' in rows) return rows;
  return {
    count: Array.isArray(rows) ? rows.length : 0,
    send(write) {
      for (const row of rows) write(row);
    },
  };
}

/**
 * Writes a workbook if the path ends in .xlsx, and else CSV; all of it or nothing. `progress` is called
 * often, and may throw to cancel. Answers with the file's name.
 */
export async function writeRows(
  path: string,
  head: readonly string[],
  rows: Iterable<readonly Cell[]> | RowSource,
  progress: (share: number) => void = () => {},
  { separator = ',', decimal = '.', typedNumbers = [] }: Partial<Dialect> = {},
): Promise<string> {
  const extension = extname(path).toLowerCase();
  if (OTHER_WORKBOOKS.includes(extension)) {
    const message = `${quote(basename(path))} could not be saved: Sepal writes tables as .csv or .xlsx.`;
    throw new Problem('unknown-format', message);
  }
  const source = asSource(rows);
  if (extension === '.xlsx') checkSheetSize(source.count, head.length);
  const dialect = { separator: extension === '.tsv' ? '\t' : separator, decimal, typedNumbers };
  const rowsPerReport = Math.ceil(CELLS_PER_REPORT / head.length);
  return writeInPieces(path, async (sink) => {
    const writer = (extension === '.xlsx' ? xlsxWriter : csvWriter)(sink, dialect);
    writer.write(head);
    let written = 0;
    await source.send((cells) => {
      if (written % rowsPerReport === 0) progress(source.count > 0 ? written / source.count : 0);
      writer.write(cells);
      written++;
    });
    writer.end();
    progress(1);
  });
}
