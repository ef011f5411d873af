import { basename, extname } from 'node:path';
import { quote } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import type { OnProgress } from '@shared/core/progress';
import { isProject } from '@shared/core/work/work';
import { writeStreamed } from '../disk/write-whole';
import { csvBytes } from './csv';
import type { Cell, Dialect } from './row-writer';
import { checkSheetSize, xlsxBytes } from './xlsx';

/** An array, or rows that are made as they are asked for. */
export type RowsToWrite = Iterable<readonly Cell[]> & { length: number };

const CELLS_PER_REPORT = 2_000;
/** A spreadsheet would refuse CSV under one of these names, or warn of damage. */
const OTHER_WORKBOOKS = ['.xls', '.xlsm', '.xlsb', '.ods'];

/**
 * Writes a workbook if the path ends in .xlsx, and else CSV; all of it or nothing. `progress` is called
 * often, and may throw to cancel. Answers with the file's name.
 */
export async function writeRows(
  path: string,
  head: readonly string[],
  rows: RowsToWrite,
  progress: OnProgress = () => {},
  { separator = ',', decimal = '.', typedNumbers = [], rounded }: Partial<Dialect> = {},
): Promise<string> {
  const extension = extname(path).toLowerCase();
  if (OTHER_WORKBOOKS.includes(extension) || isProject(path)) {
    const message = `${quote(basename(path))} could not be saved: Sepal writes tables as .csv or .xlsx.`;
    throw new Problem('unknown-format', message);
  }
  if (extension === '.xlsx') checkSheetSize(rows.length, head.length);
  const dialect = { separator: extension === '.tsv' ? '\t' : separator, decimal, typedNumbers, rounded };
  const rowsPerReport = Math.ceil(CELLS_PER_REPORT / head.length);
  function* reported(): Generator<readonly Cell[]> {
    yield head;
    let written = 0;
    for (const cells of rows) {
      if (written % rowsPerReport === 0) progress(written / rows.length);
      yield cells;
      written++;
    }
    progress(1);
  }
  return writeStreamed(path, (extension === '.xlsx' ? xlsxBytes : csvBytes)(reported(), dialect));
}
