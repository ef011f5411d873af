import type { TableFile } from '@shared/core/work/source';
import type { Source, Work } from '@shared/core/work/work';
import type { FurtherTables, Table } from '@shared/table/table';
import { readTable } from '../engine/read/read-table';
import { createCancelFlag } from '../engine/threads/cancellation';
import type { Pool } from '../engine/threads/pool';
import { InlinePool } from '../engine/threads/pools';
import { openTable } from '../engine/workspace/open-table';
import { Workspace } from '../engine/workspace/workspace';

/** The engine's workspace on a table that has been read. A file's id is its path, unless `paths` has another. */
export async function openWorkspace(
  work: Work,
  asRead: Table,
  further: FurtherTables = {},
  fitting?: Pool,
  paths = new Map<string, string>(),
): Promise<Workspace> {
  const inline = new InlinePool();
  const pools = { quick: fitting ?? inline, slow: fitting ?? inline, side: inline };
  const pathOf = ({ id }: Source): string => paths.get(id) ?? id;
  const files = {
    pathOf: (source: Source) => Promise.resolve(pathOf(source)),
    read: async ({ source, reading }: TableFile) => ({
      ...(await readTable(pathOf(source), reading, () => {})),
      name: source.name,
    }),
    progress() {},
  };
  return new Workspace(await openTable(work, asRead, inline, createCancelFlag(), further), work, {
    pools,
    files,
  });
}
