import { randomUUID } from 'node:crypto';
import { attempt } from '@shared/core/problem';
import type { OpenedProject, ProjectApi } from '@shared/queries/protocol';
import type { Source } from '@shared/core/work/work';
import { OpenTable } from '../open-table';
import type { Workspace } from '../workspace';

export function projectApi(space: Workspace): ProjectApi {
  const { folder, pools, fits } = space;

  /** `id` is for the source inside the project. */
  async function open(file: Source, id: string): Promise<OpenedProject> {
    const options = space.fileWork();
    const input = { path: await space.pathOf(file.id, 'read'), sourceCopy: await folder.draftOf(id) };
    const project = await pools.quick.run('readProject', input, options);
    const work = { ...project.work, source: { id, name: project.work.source.name } };
    await folder.adopt(work.source);
    await folder.keepTable(work, project.table, pools.quick);
    space.replaceTable(await OpenTable.prepare(work, project.table, pools.quick, options.flag));
    const keys = space.planOf(work).models.flatMap(({ model, key }) => {
      const kept = project.results.find((entry) => entry.model === model.id);
      if (kept) fits.seed(key, kept.result);
      return kept ? [key] : [];
    });
    return { work, table: space.table.summary, keys };
  }

  return {
    openProject(file) {
      const id = randomUUID();
      return attempt(() => folder.whileOpening(id, () => open(file, id)));
    },

    saveProject: (file) =>
      attempt(async () => {
        const options = space.fileWork();
        const { work } = space.plan;
        const fitted = space.allFitted();
        const results = fitted.map(({ planned, result }) => ({ model: planned.model.id, result }));
        const project = { work, table: space.table.asRead, results };
        const input = {
          project,
          path: await space.pathOf(file.id, 'write'),
          sourcePath: await space.readablePath(work.source),
        };
        await pools.side.run('writeProject', input, options);
        return fitted.map(({ planned }) => planned.key);
      }),

    async recover(work) {
      for (const { key } of space.planOf(work).models) {
        const result = fits.has(key) ? null : await folder.result(key);
        if (result) fits.seed(key, result);
      }
    },
  };
}
