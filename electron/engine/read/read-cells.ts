import { attempt, Problem } from '@shared/core/problem';
import type { OnProgress } from '@shared/core/progress';
import type { ReadingOptions } from '@shared/core/work/reading';
import { layoutOf } from '@shared/table/assemble';
import { nameColumns } from '@shared/table/names';
import { cellsOf, type Column, type Table } from '@shared/table/table';
import type { TypedCell } from './cursor';
import { withOpened } from './open';
import { readTable } from './read-table';

function isSameColumn(one: Column, other: Column): boolean {
  const cells = cellsOf(other);
  return one.name === other.name && cellsOf(one).every((cell, row) => Object.is(cell, cells[row]));
}

/** Whether the file still gives this table. A project's is as the Sepal that saved it read the file. */
export async function stillReads(
  path: string,
  options: ReadingOptions,
  table: Table,
  poll: () => void,
): Promise<boolean> {
  const outcome = await attempt(() => readTable(path, options, poll));
  if (!outcome.ok) return false;
  const { rows, columns } = outcome.value;
  return (
    rows === table.rows &&
    columns.length === table.columns.length &&
    columns.every((column, at) => isSameColumn(column, table.columns[at]))
  );
}

/**
 * Lends `use` the header and the rows of a table as its file has them. `table` is what `readTable` gave for
 * the same path and options. A column without a name in the file gets the table's.
 */
export function readCells<T>(
  path: string,
  options: ReadingOptions,
  table: Table,
  progress: OnProgress,
  use: (head: string[], rows: Iterable<TypedCell[]>) => T | Promise<T>,
): Promise<T> {
  const { separator, quoting } = table.reading;
  return withOpened(path, { ...options, separator, quoting }, progress, (opened, input, survey) => {
    const { context } = opened;
    const changed = (): Problem =>
      new Problem(
        'file-changed',
        `${context.file} no longer gives the table that was read from it. Open it again.`,
      );
    if (survey().hash !== table.hash) throw changed();
    const { layout } = layoutOf(opened, context);
    const names = nameColumns(layout);
    const positions = table.columns.map(({ name }) => names.indexOf(name));
    function* rows(): Generator<TypedCell[]> {
      const walk = opened.walk(layout, undefined);
      // Totals and remarks that the table left out are all at the end.
      for (let row = 0; row < table.rows; row++) {
        if (!walk.next()) throw changed();
        yield positions.map((position) => walk.cursor.typed(position));
      }
      input.checkUnchanged();
    }
    const head = positions.map((position) => layout.header[position] || names[position]);
    return use(head, rows());
  });
}
