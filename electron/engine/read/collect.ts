import { formatCount, plural } from '@shared/core/format';
import { LIMITS } from '@shared/core/limits';
import { Problem } from '@shared/core/problem';
import { checkWidth } from '@shared/table/assemble';
import { RawColumn } from '@shared/table/raw-column';
import type { Collected } from '@shared/table/source';
import { ByteSpellings } from './byte-spellings';
import type { Cursor, Walk } from './cursor';

function tooLarge(width: number, file: string): Problem {
  if (LIMITS.rows * width <= LIMITS.cells) {
    return new Problem(
      'too-many-rows',
      `${file} has more than ${formatCount(LIMITS.rows)} rows, the most that Sepal reads.`,
    );
  }
  return new Problem(
    'too-many-cells',
    `${file} has more than ${formatCount(LIMITS.cells)} cells, the most that Sepal reads. With its ` +
      `${plural(width, 'column')}, that is ${plural(Math.floor(LIMITS.cells / width), 'row')}.`,
  );
}

/** Refuses at once a file that declares its size. */
export function checkSize(rows: number, width: number, file: string): void {
  checkWidth(width, file);
  if (rows > LIMITS.rows || rows * width > LIMITS.cells) throw tooLarge(width, file);
}

/** Lines may be empty or lie inside cells, so a file with too many has its rows counted before it is refused. */
function countRows(rows: Walk, most: number): number {
  let count = 0;
  while (count <= most && rows.next()) count++;
  return count;
}

function storeRow(cursor: Cursor, columns: RawColumn[], spellings: ByteSpellings[], row: number): void {
  const { numbers } = cursor;
  for (let cell = 0; cell < columns.length; cell++) {
    const column = columns[cell];
    const value = numbers[cell];
    if (column.verbatim || Number.isNaN(value)) column.setSpelling(row, cursor.spell(cell, spellings[cell]));
    else column.numbers[row] = value;
  }
}

/** Reads the data rows, of which there are at most `mostRows`, into columns. */
export function collectRows(
  startWalk: () => Walk,
  mostRows: number,
  verbatim: boolean[],
  file: string,
): Collected {
  const width = verbatim.length;
  const limit = Math.min(LIMITS.rows, Math.floor(LIMITS.cells / width));
  const capacity = mostRows > limit ? countRows(startWalk(), limit) : mostRows;
  if (capacity > limit) throw tooLarge(width, file);

  const spellings = verbatim.map(() => new ByteSpellings());
  const columns = verbatim.map((asText, index) => new RawColumn(spellings[index], asText, capacity));
  const walk = startWalk();
  let rows = 0;
  while (walk.next()) storeRow(walk.cursor, columns, spellings, rows++);
  return { columns, rows, rowsApart: walk.rowsApart, warnings: walk.warnings() };
}
