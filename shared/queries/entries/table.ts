import { z } from 'zod';
import { range } from 'd3-array';
import { sortRows, viewRow } from '../../present/rows';
import { findLevels } from '../../present/table-summary';
import { findColumn } from '../../task/dataset';
import { suggestTask } from '../../task/suggest';
import { pooledQuery, query } from '../query';
import { index, text } from '../schemas/common';

const sort = z.object({ column: text, descending: z.boolean() });

export const rowOrder = pooledQuery({
  args: sort.shape,
  depends: ['table'],
  pool: 'quick',
  input: ({ table }, { column, descending }) => ({ column: findColumn(table.prepared, column), descending }),
  run: ({ column, descending }) => sortRows(column, descending),
});

export const rows = query({
  args: {
    start: index,
    count: index.max(1_000),
    firstColumn: index,
    columnCount: index.max(1_000),
    sort: sort.nullable(),
  },
  depends: ['table'],
  async run({ table: { prepared, summary }, ask }, { start, count, firstColumn, columnCount, sort }) {
    const order = sort && (await ask(rowOrder, sort));
    const inView = <Item>(columns: Item[]): Item[] => columns.slice(firstColumn, firstColumn + columnCount);
    const rows = range(start, Math.min(start + count, prepared.rows)).map((at) =>
      viewRow(prepared, inView(prepared.columns), order ? order[at] : at),
    );
    return { start, firstColumn, columns: inView(summary.columns), rows };
  },
});

export const levels = query({
  args: { column: text, search: text },
  depends: ['table'],
  run: ({ table }, { column, search }) => findLevels(findColumn(table.prepared, column), search),
});

export const suggestedTask = query({
  args: { target: text },
  depends: ['table'],
  run: ({ table }, { target }) => suggestTask(table.prepared, findColumn(table.prepared, target)),
});
