import { randomUUID } from 'node:crypto';
import { quote } from '@shared/core/format';
import { attempt, Problem, unwrap, type Outcome } from '@shared/core/problem';
import { countAppends } from '@shared/core/work/step';
import { furtherFiles, type Source } from '@shared/core/work/work';
import { termsOf } from '@shared/preprocess/design/encoding';
import { rankingRecords, type Unranked } from '@shared/present/ranking-records';
import type { EngineApi } from '@shared/queries/protocol';
import { QUERIES } from '@shared/queries/registry';
import type { Export } from '@shared/queries/schemas/engine';
import { zipStamp } from '../disk/zip-stamp';
import { modelFormatOf, modelToExport } from '../export/model';
import { exportCoefficients } from '../export/parameters';
import { writeRows } from '../export/write-rows';
import type { RunOptions } from '../threads/pool';
import { listExport } from './export-list';
import type { Session } from './session';

export function save(session: Session, file: Source, stamp?: string): ReturnType<EngineApi['save']> {
  return session.queueFor('save', async ({ project, status }, flag) => {
    const saved = { revision: session.revision ?? 0, results: status.results };
    const path = await session.pathOf(file, 'write');
    const files = [project.work, ...furtherFiles(project.work)];
    const sourcePaths = await Promise.all(files.map(({ source }) => session.readablePath(source)));
    const { test } = project.work;
    if (test) project.further = { ...project.further, [test.source.id]: await session.read(test, flag) };
    const found = stamp && (await zipStamp(path));
    if (found && found !== stamp)
      throw new Problem(
        'changed-on-disk',
        `${quote(file.name)} has changed since you opened or last saved it.`,
      );
    await session.pools.side.run('writeProject', { project, path, sourcePaths }, session.fileWork(flag));
    return { ...saved, stamp: await zipStamp(path) };
  });
}

function outdated(): never {
  throw new Problem('outdated', 'That result is no longer current, so nothing was saved.');
}

/** One that has just ended is still missing from the ranking that was asked for. */
function unrankedState(session: Session, model: string): Unranked['state'] {
  const state = session.shown?.status.models.find(({ id }) => id === model)?.state.is;
  if (state === 'fitting' || state === 'done') return 'Still fitting';
  if (state === 'skipped') return 'Skipped';
  return state === 'failed' ? 'Failed' : 'Not fitted';
}

async function write(session: Session, wanted: Export, target: Source, options: RunOptions): Promise<string> {
  const context = session.shown?.context ?? outdated();
  const { results, work, table, ask } = context;
  const path = await session.pathOf(target, 'write');
  if (wanted.what === 'ranking') {
    const unranked = work.models
      .filter(({ id }) => !results.some(({ model }) => model.id === id))
      .map(({ id, name }) => ({ name, state: unrankedState(session, id) }));
    const compared = await attempt(() => ask(QUERIES.comparison, {}));
    // It is cancelled by an edit, and never by the user.
    if (!compared.ok && compared.problem.code === 'cancelled') outdated();
    const [head, ...rows] = rankingRecords(unwrap(compared)?.view ?? outdated(), unranked);
    return writeRows(path, head.map(String), rows);
  }

  const fitted = results.find(({ model }) => model.id === wanted.model) ?? outdated();
  const { result, rule } = fitted;
  const model = fitted.model.name;
  const pool = session.pools.side;
  switch (wanted.what) {
    case 'coefficients':
      return exportCoefficients(
        path,
        result.parts.coefficients ?? outdated(),
        termsOf(result.fit.preprocessing),
      );
    case 'model': {
      const exported = await modelToExport(context, fitted, modelFormatOf(path));
      return pool.run('exportModel', { ...wanted, ...exported, path }, options);
    }
    case 'draws':
      return pool.run('exportDraws', { path, draws: result.parts.posterior?.draws ?? outdated() }, options);
    case 'held-out': {
      const step = countAppends(work.steps);
      const input = {
        sourcePath: await session.readablePath(work.source),
        options: work.reading,
        asRead: step > 0 ? ((await ask(QUERIES.tableBeforeStep, { step })) ?? outdated()) : table.asRead,
        isAppended: step > 0,
        sourceRows: table.prepared.sourceRows,
      };
      return pool.run('exportHeldOut', { ...input, path, model, result, rule }, options);
    }
    case 'predictions': {
      const run = async (): Promise<string> => {
        const request = (await listExport(session, context, fitted, wanted)) ?? outdated();
        return pool.run('exportPredictions', { ...request, path }, options);
      };
      return typeof wanted.rows === 'object' ? session.folder.whileUsing(wanted.rows.source.id, run) : run();
    }
  }
}

/** Answers with the name of the file written. */
export function exportTable(session: Session, wanted: Export, target: Source): Promise<Outcome<string>> {
  const work = ({ flag }: RunOptions): Promise<string> =>
    write(session, wanted, target, session.fileWork(flag));
  return attempt(() => session.exports.run(randomUUID(), work, { needs: [], group: 'export' }));
}
