import type { RowRange } from '@shared/queries/protocol';
import type { Table } from '@shared/table/table';
import { findColumn } from '@shared/task/dataset';
import { type RowSort, type RowView, viewRow } from '@shared/present/rows';
import { summariseTable, type TableSummary } from '@shared/present/table-summary';
import type { Recipe } from '@shared/core/work/work';
import { type CancelFlag, createCancelFlag, throwIfCancelled } from './cancellation';
import { hashOf } from './plan';
import type { Pool } from './pool';
import { Remembered } from './remembered';

const orders = new Remembered<OpenTable, Int32Array>();

/** The table that the engine holds, with the order that its rows were last asked in. */
export class OpenTable {
  readonly key: string;
  readonly summary: TableSummary;

  private constructor(
    readonly recipe: Recipe,
    readonly asRead: Table,
    readonly prepared: Table,
  ) {
    this.key = hashOf(prepared.hash, recipe.reading, recipe.steps);
    this.summary = summariseTable(prepared);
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
    const columns = this.prepared.columns.slice(firstColumn, firstColumn + columnCount);
    const length = Math.max(0, Math.min(count, this.prepared.rows - start));
    return Array.from({ length }, (_, at) =>
      viewRow(this.prepared, columns, order ? order[start + at] : start + at),
    );
  }

  private orderFor(sort: RowSort, pool: Pool): Promise<Int32Array> {
    const input = { column: findColumn(this.prepared, sort.column), descending: sort.descending };
    return orders.get(this, hashOf(sort), () => pool.run('sort', input, { flag: createCancelFlag() }));
  }
}
