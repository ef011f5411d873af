import { attempt } from '@shared/problem';
import type { TableApi } from '@shared/protocol';
import { findColumn } from '@shared/task/dataset';
import { suggestTask } from '@shared/task/suggest';
import { Latest, throwIfCancelled } from '../cancellation';
import { OpenTable } from '../open-table';
import type { Workspace } from '../workspace';

export function tableApi(space: Workspace): TableApi {
  const opening = new Latest();
  return {
    openTable: (source, reading) =>
      attempt(async () => {
        const flag = opening.next();
        const input = { path: await space.pathOf(source.id), options: reading };
        const table = await space.pools.quick.run('read', input, {
          flag,
          onProgress: ({ share }) => space.events.readingProgress(share),
        });
        throwIfCancelled(flag);
        space.replaceTable(new OpenTable(table, reading));
        return space.open.summary;
      }),
    cancelOpening: () => opening.cancel(),
    rows: (range) => space.open.rows(range, space.pools.quick),
    suggestTask(target) {
      const { table } = space.open;
      return suggestTask(table, target === null ? undefined : findColumn(table, target));
    },
  };
}
