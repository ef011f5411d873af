import type { TableFile } from '@shared/core/work/source';
import type { Recipe } from '@shared/core/work/work';
import { summariseTable, type TableSummary } from '@shared/present/table-summary';
import type { OpenTable } from '@shared/queries/query';
import type { FurtherTables, Table } from '@shared/table/table';
import type { CancelFlag } from '../threads/cancellation';
import type { Pool } from '../threads/pool';
import { hashOf } from './plan';

export function isReadAlike(one: TableFile, other: TableFile): boolean {
  return hashOf(one.source, one.reading) === hashOf(other.source, other.reading);
}

export function isMadeAlike(one: Recipe, other: Recipe): boolean {
  return isReadAlike(one, other) && hashOf(one.steps) === hashOf(other.steps);
}

/** Applies the recipe's steps to a table that was read by it. */
export async function openTable(
  recipe: Recipe,
  asRead: Table,
  pool: Pool,
  flag: CancelFlag,
  further: FurtherTables = {},
): Promise<OpenTable> {
  const { source, reading, steps } = recipe;
  const prepared =
    steps.length === 0 ? asRead : await pool.run('prepare', { table: asRead, steps, further }, { flag });
  let summary: TableSummary | undefined;
  return {
    key: hashOf(prepared.hash, reading, steps),
    recipe: { source, reading, steps },
    asRead,
    further,
    prepared,
    // It reads every column, and the command line never asks for it.
    get summary() {
      return (summary ??= summariseTable(prepared));
    },
  };
}
