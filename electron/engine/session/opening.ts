import { randomUUID } from 'node:crypto';
import { quote } from '@shared/core/format';
import { explain, Problem, type Outcome } from '@shared/core/problem';
import type { TableFile } from '@shared/core/work/source';
import {
  furtherFiles,
  isProject,
  startWork,
  withFurtherFiles,
  type Recipe,
  type Source,
  type Work,
} from '@shared/core/work/work';
import type { EngineApi, OpenedFile } from '@shared/queries/protocol';
import type { OpenTable } from '@shared/queries/query';
import type { FirstWork, NewRows } from '@shared/queries/schemas/engine';
import type { FurtherTables } from '@shared/table/table';
import { suggestTask } from '@shared/task/suggest';
import { causeOf } from '../disk/write-whole';
import { zipStamp } from '../disk/zip-stamp';
import { copyPathOf } from '../project/source-bytes';
import { throwIfCancelled, type CancelFlag } from '../threads/cancellation';
import { openTable } from '../workspace/open-table';
import { resultKey } from '../workspace/snapshot';
import { Workspace } from '../workspace/workspace';
import type { Session } from './session';

export async function makeTable(session: Session, recipe: Recipe, flag: CancelFlag): Promise<OpenTable> {
  const asRead = await session.read(recipe, flag);
  const further: FurtherTables = {};
  for (const file of furtherFiles(recipe)) further[file.source.id] = await session.read(file, flag);
  return openTable(recipe, asRead, session.pools.quick, flag, further);
}

async function readTable(
  session: Session,
  file: NewRows,
  first: FirstWork,
  flag: CancelFlag,
): Promise<Workspace> {
  const table = await makeTable(session, { ...file, steps: [] }, flag);
  const task = { ...suggestTask(table.prepared), ...first.task };
  return session.createWorkspace(table, startWork(table.recipe, task, first.models, first.paper));
}

/** `id` is for the source inside the project. */
async function readProject(session: Session, file: Source, id: string, flag: CancelFlag): Promise<Workspace> {
  const { folder, pools } = session;
  const path = await session.pathOf(file, 'read');
  const noRoom = (error: unknown): never => {
    throw new Problem(
      'cannot-write',
      `${quote(file.name)} could not be opened, since Sepal cannot unpack it into its recovery folder: ${causeOf(error)}.`,
    );
  };
  const input = { path, sourceCopy: await folder.draftOf(id).catch(noRoom) };
  const project = await pools.quick
    .run('readProject', input, session.fileWork(flag))
    .catch((error: unknown) => {
      if (explain(error).code === 'cannot-write') noRoom(error);
      throw error;
    });
  // A project's own ids are never trusted: each source gets a new one.
  const further: FurtherTables = {};
  const files: TableFile[] = [];
  for (const [at, { source, reading }] of furtherFiles(project.work).entries()) {
    const renewed = { source: { id: randomUUID(), name: source.name }, reading };
    const table = project.further?.[source.id];
    if (!table) throw new Error('A project has a table for each source');
    await folder.adopt(renewed.source, copyPathOf(input.sourceCopy, at + 1)).catch(noRoom);
    await folder.keepTable(renewed, table, pools.quick);
    further[renewed.source.id] = table;
    files.push(renewed);
  }
  const work = withFurtherFiles({ ...project.work, source: { id, name: project.work.source.name } }, files);
  await folder.adopt(work.source).catch(noRoom);
  await folder.keepTable(work, project.table, pools.quick);
  const space = session.createWorkspace(
    await openTable(work, project.table, pools.quick, flag, further),
    work,
  );
  space.load(project.results);
  return space;
}

/** Opens a table or a project in place of what is open, and of any file that is still being opened. */
export function open(session: Session, file: NewRows, first: FirstWork): Promise<Outcome<OpenedFile>> {
  const { source } = file;
  const id = isProject(source.name) ? randomUUID() : source.id;
  session.queue.cancel('open', 'change', 'recover');
  return session.queue.add('open', (flag) =>
    session.folder.whileUsing(id, async () => {
      // Taken first, so that a change during the reading counts as one.
      const stamp = isProject(source.name) ? await zipStamp(await session.pathOf(source, 'read')) : undefined;
      const space = await (isProject(source.name)
        ? readProject(session, source, id, flag)
        : readTable(session, file, first, flag));
      const { work, table, results } = space.snapshot;
      const opened = { work, table: table.summary, results: results.map(({ key }) => key), stamp };
      throwIfCancelled(flag);
      void session.folder.forgetNewRowsBut();
      session.begin(space);
      return opened;
    }),
  );
}

/** Takes up the results that an earlier engine kept for this work. */
async function loadKept({ folder }: Session, space: Workspace): Promise<void> {
  for (const { key, model } of space.plan.models) {
    const result =
      (await folder.result(resultKey(key, false))) ?? (await folder.result(resultKey(key, true)));
    if (result) space.load([{ model: model.id, result }]);
  }
}

/** Where only the page has crashed, the workspace is still here, and its fits go on. */
export function recover(session: Session, work: Work): ReturnType<EngineApi['recover']> {
  session.queue.cancel('open', 'change', 'recover');
  return session.queue.add('recover', (flag) =>
    session.folder.whileUsing(work.source.id, async () => {
      const table = await makeTable(session, work, flag);
      const kept = session.held?.plan.work.source.id === work.source.id ? session.held : null;
      const space = kept ?? session.createWorkspace(table, work);
      if (!kept) await loadKept(session, space);
      throwIfCancelled(flag);
      session.begin(space, { isRecovered: true });
      kept?.follow(work, table);
      const interrupted = space.plan.models
        .filter((model) =>
          [model, ...model.overlays].some(({ key }) => session.journal.interrupted.includes(key)),
        )
        .map(({ model }) => model.name);
      return { table: table.summary, interrupted };
    }),
  );
}
