import { reconcileTask } from '@shared/task/reconcile';
import { attempt } from '@shared/core/problem';
import type { MadeTable, TableApi } from '@shared/queries/protocol';
import { findColumn } from '@shared/task/dataset';
import { suggestTask } from '@shared/task/suggest';
import type { Task } from '@shared/core/work/task';
import { findLevels } from '@shared/present/table-summary';
import type { Recipe } from '@shared/core/work/work';
import { OpenTable } from '../open-table';
import { firstRows } from '../read/first-rows';
import type { Workspace } from '../workspace';

export function tableApi(space: Workspace): TableApi {
  const pool = space.pools.quick;
  const { folder } = space;

  async function open(recipe: Recipe, task: Task | null): Promise<MadeTable> {
    const options = space.fileWork();
    const before = space.held;
    const asRead = before?.wasReadBy(recipe)
      ? before.asRead
      : ((await folder.table(recipe, pool)) ??
        (await pool.run(
          'read',
          { path: await space.readablePath(recipe.source), options: recipe.reading },
          options,
        )));
    const made = await OpenTable.prepare(recipe, { ...asRead, name: recipe.source.name }, pool, options.flag);
    const next =
      task && before ? reconcileTask(before.prepared, made.prepared, task) : suggestTask(made.prepared);
    space.replaceTable(made);

    return { table: made.summary, task: next };
  }

  return {
    openTable: (recipe, task) =>
      attempt(() => folder.whileOpening(recipe.source.id, () => open(recipe, task))),
    reconcileTask: (task) =>
      reconcileTask((space.replaced ?? space.table).prepared, space.table.prepared, task),
    async firstRows({ source, reading }) {
      // The source inside a project has no file but its copy.
      const path = folder.hasCopy(source) ? folder.copyOf(source) : await space.pathOf(source.id, 'read');
      return firstRows(path, reading, `${await folder.draftOf(source.id)}-start`);
    },
    cancelFileWork: () => space.cancelFileWork(),
    rows: (range) => space.table.rows(range, pool),
    suggestTask: (target) => suggestTask(space.table.prepared, findColumn(space.table.prepared, target)),
    findLevels: (column, search) => findLevels(findColumn(space.table.prepared, column), search),
  };
}
