import type { Source, Work } from '@shared/core/work/work';
import type { Table } from '@shared/table/table';
import { createCancelFlag } from '../engine/threads/cancellation';
import { Pool } from '../engine/threads/pool';
import { InlinePool } from '../engine/threads/pools';
import { openTable } from '../engine/workspace/open-table';
import { Workspace } from '../engine/workspace/workspace';

/** The engine's workspace on a table that has been read. Here the id of a file of new rows is its path. */
export async function openWorkspace(work: Work, asRead: Table, fitting?: Pool): Promise<Workspace> {
  const inline = new InlinePool();
  const pools = { quick: fitting ?? inline, slow: fitting ?? inline, side: inline };
  const files = { pathOf: ({ id }: Source) => Promise.resolve(id), progress() {} };
  return new Workspace(await openTable(work, asRead, inline, createCancelFlag()), work, { pools, files });
}
