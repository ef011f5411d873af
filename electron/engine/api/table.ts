import { reconcileTask } from '@shared/prepare/reconcile';
import { attempt } from '@shared/problem';
import type { TableApi } from '@shared/protocol';
import type { Table } from '@shared/table/table';
import { findColumn } from '@shared/task/dataset';
import { suggestTask } from '@shared/task/suggest';
import type { Recipe } from '@shared/work';
import { type CancelFlag, Latest, throwIfCancelled } from '../cancellation';
import { OpenTable } from '../open-table';
import type { Workspace } from '../workspace';

export function tableApi(space: Workspace): TableApi {
  const opening = new Latest();

  async function read({ source, reading }: Recipe, flag: CancelFlag): Promise<Table> {
    const input = { path: await space.pathOf(source.id), options: reading };
    return space.pools.quick.run('read', input, {
      flag,
      onProgress: ({ share }) => space.events.readingProgress(share),
    });
  }

  return {
    openTable: (recipe, task) =>
      attempt(async () => {
        const flag = opening.next();
        const before = space.opened;
        const asRead = before?.wasReadBy(recipe) ? before.asRead : await read(recipe, flag);
        const { steps } = recipe;
        const table =
          steps.length === 0
            ? asRead
            : await space.pools.quick.run('prepare', { table: asRead, steps }, { flag });
        throwIfCancelled(flag);
        const next = task && before ? reconcileTask(before.table, table, task) : suggestTask(table);
        space.replaceTable(new OpenTable(recipe, asRead, table));
        return { table: space.open.summary, task: next };
      }),
    cancelOpening: () => opening.cancel(),
    rows: (range) => space.open.rows(range, space.pools.quick),
    suggestTask: (target) => suggestTask(space.open.table, findColumn(space.open.table, target)),
  };
}
