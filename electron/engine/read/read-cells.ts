import { Problem } from '@shared/problem';
import { layoutOf } from '@shared/table/assemble';
import { nameColumns } from '@shared/table/names';
import type { ReadingOptions } from '@shared/table/reading';
import type { Table } from '@shared/table/table';
import type { TypedCell } from './cursor';

import { withOpened } from './open';

export type { TypedCell };

/**
 * Streams the header and then each row of a table as its file has them. `table` is what `readTable` gave for
 * the same path and options. A column without a name in the file gets the table's.
 */
export function readCells(
  path: string,
  options: ReadingOptions,
  table: Table,
  progress: (share: number) => void,
  onRow: (cells: TypedCell[]) => void,
): Promise<void> {
  return withOpened(path, options, progress, (opened, input, survey) => {
    const { context } = opened;
    if (survey().hash !== table.hash)
      throw new Problem('file-changed', `${context.file} has changed since it was read. Open it again.`);
    const { layout } = layoutOf(opened, context);
    const names = nameColumns(layout);
    const positions = table.columns.map(({ name }) => names.indexOf(name));
    onRow(positions.map((position) => layout.header[position] || names[position]));

    const walk = opened.walk(layout, undefined);
    // Totals and remarks that the table left out are all at the end.
    for (let row = 0; row < table.rows && walk.next(); row++)
      onRow(positions.map((position) => walk.cursor.typed(position)));
    input.checkUnchanged();
  });
}
