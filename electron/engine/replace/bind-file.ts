import type { Bound } from '@shared/binding/bind';
import { ChangeList, type Change } from '@shared/binding/change';
import type { Context } from '@shared/queries/query';
import type { Replacement } from '@shared/queries/schemas/engine';
import type { Table } from '@shared/table/table';
import type { CancelFlag } from '../threads/cancellation';
import type { Pool } from '../threads/pool';
import { hashOf } from '../workspace/plan';
import { readAgain, type Read } from './read-again';

export interface BoundFile {
  changes: Change[];
  /** Null where the file cannot be read. */
  asRead: Table | null;
  /** Null while a change lacks the answer that it needs. */
  bound: Bound | null;
}

/** Reads a file, and binds the work to it. Nothing is changed. */
export async function bindFile(
  { work, table, readFile }: Context,
  { file, answers }: Replacement,
  read: Read,
  pool: Pool,
  flag: CancelFlag,
): Promise<BoundFile> {
  const list = new ChangeList(answers);
  const { reading, outcome } = await readAgain(table.asRead, file.reading, read, list);
  if (!outcome.ok) {
    list.ask(outcome.problem.code, outcome.problem.message, []);
    return { changes: list.changes, asRead: null, bound: null };
  }
  const further = { ...table.further };
  if (work.test) further[work.test.source.id] = await readFile(work.test);
  const before = { work, asRead: table.asRead, prepared: table.prepared, further };
  const first = outcome.value;
  const wanted = await pool.run('boundReading', { before, file: { first, reading }, answers }, { flag });
  const asRead = hashOf(wanted) === hashOf(reading) ? first : await read(wanted);
  const input = { before, file: { source: file.source, reading, first, asRead }, answers };
  const { changes, bound } = await pool.run('bind', input, { flag });
  return { changes: [...list.changes, ...changes], asRead, bound: list.hasOpen ? null : bound };
}
