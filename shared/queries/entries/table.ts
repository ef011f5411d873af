import { searchRows } from '../../present/row-search';
import { pageOfRows, sortRows } from '../../present/rows';
import { findColumn } from '../../task/dataset';
import { suggestTask } from '../../task/suggest';
import { pooledQuery, query } from '../query';
import { text } from '../schemas/common';
import { rowSortSchema, rowWindowSchema } from '../schemas/engine';

export const rowOrder = pooledQuery({
  args: rowSortSchema.shape,
  depends: ['table'],
  pool: 'quick',
  input: ({ table }, { column, descending }) => ({ column: findColumn(table.prepared, column), descending }),
  run: ({ column, descending }) => sortRows(column, descending),
});

export const foundRows = pooledQuery({
  args: { search: text, sort: rowSortSchema.nullable() },
  depends: ['table'],
  pool: 'quick',
  input: async ({ table: { prepared }, ask }, { search, sort }) => ({
    table: { columns: prepared.columns, rows: prepared.rows },
    search,
    order: sort && (await ask(rowOrder, sort)),
  }),
  run: ({ table, search, order }, host) => searchRows(table, search, order, host.poll),
});

export const rows = query({
  args: rowWindowSchema.shape,
  depends: ['table'],
  async run({ table: { prepared, summary }, ask }, view) {
    const { sort, search } = view;
    const order = search ? await ask(foundRows, { sort, search }) : sort && (await ask(rowOrder, sort));
    return pageOfRows(prepared, summary.columns, order, view);
  },
});

export const suggestedTask = query({
  args: { target: text },
  depends: ['table'],
  run: ({ table }, { target }) => suggestTask(table.prepared, findColumn(table.prepared, target)),
});
