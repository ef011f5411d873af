import { open, rm, writeFile } from 'node:fs/promises';
import { range } from 'd3-array';
import { formatCount } from '@shared/core/format';
import type { ReadingOptions } from '@shared/core/work/reading';
import type { Grid } from '@shared/present/grid';
import { viewRow } from '@shared/present/rows';
import { LF } from './bytes';
import { readTable } from './read-table';

/** A smaller file is read whole about as soon. */
const LARGE_BYTES = 8_000_000;
const START_BYTES = 1 << 16;
const [ROWS, COLUMNS] = [20, 30];

/**
 * The start of a large file, to look at while the rest is read. Null for a small file, and for one whose
 * start is no table by itself: reading the whole will say what is wrong, if anything is.
 */
export async function firstRows(
  path: string,
  options: ReadingOptions,
  scratch: string,
): Promise<Grid | null> {
  const file = await open(path).catch(() => null);
  try {
    if (!file || (await file.stat()).size < LARGE_BYTES) return null;
    const { buffer } = await file.read(Buffer.alloc(START_BYTES), 0, START_BYTES, 0);
    await writeFile(scratch, buffer.subarray(0, buffer.lastIndexOf(LF) + 1));
    const table = await readTable(scratch, options, () => {});
    const columns = table.columns.slice(0, COLUMNS);
    const rows = range(Math.min(ROWS, table.rows)).map((row) => [
      formatCount(row + 1),
      ...viewRow(table, columns, row).cells.map((cell) => cell ?? ''),
    ]);
    return { head: ['Row', ...columns.map(({ name }) => name)], rows, nameColumns: 1 };
  } catch {
    return null;
  } finally {
    await file?.close();
    await rm(scratch, { force: true });
  }
}
