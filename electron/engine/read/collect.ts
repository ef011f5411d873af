import { formatCount, plural } from '@shared/format';
import { LIMITS } from '@shared/limits';
import { Problem } from '@shared/problem';
import { RawColumn } from '@shared/table/raw-column';
import type { Collected, Layout } from '@shared/table/source';
import { ByteSpellings } from './byte-spellings';
import { DataRows } from './data-rows';
import type { Scanner } from './scanner';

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

/** Lines may be empty or lie inside cells, so a file with too many has its rows counted before it is refused. */
function countRows(rows: DataRows, most: number): number {
  let count = 0;
  while (count <= most && rows.next()) count++;
  return count;
}

function storeRow(scanner: Scanner, columns: RawColumn[], spellings: ByteSpellings[], row: number): void {
  const { numbers } = scanner;
  for (let cell = 0; cell < columns.length; cell++) {
    const column = columns[cell];
    const value = numbers[cell];
    if (column.verbatim || Number.isNaN(value))
      column.setSpelling(row, spellings[cell].addCell(scanner, cell));
    else column.numbers[row] = value;
  }
}

/** Reads the data rows of a file with at most `lines` lines into columns. */
export function collectRows(
  scan: () => Scanner,
  lines: number,
  layout: Layout,
  verbatim: boolean[],
  file: string,
): Collected {
  const width = layout.header.length;
  const walk = (scanner: Scanner): DataRows => new DataRows(scanner, layout, verbatim.indexOf(false), file);
  const most = Math.min(LIMITS.rows, Math.floor(LIMITS.cells / width));
  let capacity = Math.max(0, lines - layout.firstDataLine + 1);
  if (capacity > most) capacity = countRows(walk(scan()), most);
  if (capacity > most) throw tooLarge(width, file);

  const spellings = verbatim.map(() => new ByteSpellings());
  const columns = verbatim.map((asText, index) => new RawColumn(spellings[index], asText, capacity));
  const scanner = scan();
  const dataRows = walk(scanner);
  let rows = 0;
  while (dataRows.next()) storeRow(scanner, columns, spellings, rows++);
  return { columns, rows, warnings: dataRows.warnings() };
}
