import type { RowRange } from '@shared/protocol';

import type { Table } from '@shared/table/table';
import { findColumn } from '@shared/task/dataset';
import { type RowSort, type RowView, viewRow } from '@shared/views/rows';
import { summariseTable, type TableSummary } from '@shared/views/table-summary';
import type { Recipe } from '@shared/work';
import { type CancelFlag, createCancelFlag, throwIfCancelled } from './cancellation';
import { hashOf } from './plan';
import type { Pool } from './pool';

/** The table that the engine holds, with the order that its rows were last asked in. */
export class OpenTable {
  readonly key: string;
  readonly summary: TableSummary;
  private sorted: { sort: RowSort; order: Promise<Int32Array> } | null = null;

  private constructor(
    readonly recipe: Recipe,
    readonly asRead: Table,
    readonly table: Table,
  ) {
    this.key = hashOf(table.hash, recipe.reading, recipe.steps);
    this.summary = summariseTable(table);
  }

  static async prepare(recipe: Recipe, asRead: Table, pool: Pool, flag: CancelFlag): Promise<OpenTable> {
    const { steps } = recipe;
    const table = steps.length === 0 ? asRead : await pool.run('prepare', { table: asRead, steps }, { flag });
    throwIfCancelled(flag);
    return new OpenTable(recipe, asRead, table);
  }

  wasReadBy({ source, reading }: Recipe): boolean {
    return hashOf(source, reading) === hashOf(this.recipe.source, this.recipe.reading);
  }

  wasMadeBy(recipe: Recipe): boolean {
    return this.wasReadBy(recipe) && hashOf(recipe.steps) === hashOf(this.recipe.steps);
  }

  async rows({ start, count, firstColumn, columnCount, sort }: RowRange, pool: Pool): Promise<RowView[]> {
    const order = sort && (await this.orderFor(sort, pool));
    const columns = this.table.columns.slice(firstColumn, firstColumn + columnCount);
    const length = Math.max(0, Math.min(count, this.table.rows - start));
    return Array.from({ length }, (_, at) =>
      viewRow(this.table, columns, order ? order[start + at] : start + at),
    );
  }

  private orderFor(sort: RowSort, pool: Pool): Promise<Int32Array> {
    if (this.sorted?.sort.column !== sort.column || this.sorted.sort.descending !== sort.descending) {
      const input = { column: findColumn(this.table, sort.column), descending: sort.descending };
      this.sorted = { sort, order: pool.run('sort', input, { flag: createCancelFlag() }) };
    }
    return this.sorted.order;
  }
}
