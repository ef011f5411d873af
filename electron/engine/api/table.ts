import { reconcileTask } from '@shared/prepare/reconcile';
import { attempt } from '@shared/problem';
import type { TableApi } from '@shared/protocol';
import { findColumn } from '@shared/task/dataset';
import { suggestTask } from '@shared/task/suggest';
import { findLevels } from '@shared/views/table-summary';
import { OpenTable } from '../open-table';
import { firstRows } from '../read/first-rows';
import type { Workspace } from '../workspace';

export function tableApi(space: Workspace): TableApi {
  const pool = space.pools.quick;
  return {
    openTable: (recipe, task) =>
      attempt(async () => {
        const options = space.fileWork();
        const before = space.opened;
        const asRead = before?.wasReadBy(recipe)
          ? before.asRead
          : await pool.run(
              'read',
              { path: await space.readablePath(recipe.source), options: recipe.reading },
              options,
            );
        const opened = await OpenTable.prepare(
          recipe,
          { ...asRead, name: recipe.source.name },
          pool,
          options.flag,
        );
        const next =
          task && before ? reconcileTask(before.table, opened.table, task) : suggestTask(opened.table);
        space.replaceTable(opened);
        space.pools.slow.warmUp();
        return { table: opened.summary, task: next };
      }),
    firstRows: async ({ source, reading }) =>
      firstRows(
        await space.pathOf(source.id, 'read'),
        reading,
        `${await space.folder.draftOf(source.id)}-start`,
      ),
    cancelFileWork: () => space.cancelFileWork(),
    rows: (range) => space.open.rows(range, pool),
    suggestTask: (target) => suggestTask(space.open.table, findColumn(space.open.table, target)),
    findLevels: (column, search) => findLevels(findColumn(space.open.table, column), search),
  };
}
