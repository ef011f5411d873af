import { isOpen } from '@shared/binding/change';
import { attempt, Problem, type Outcome } from '@shared/core/problem';
import type { Source } from '@shared/core/work/work';
import type { ReplacementPreview } from '@shared/queries/protocol';
import type { Replacement } from '@shared/queries/schemas/engine';
import { matchColumns } from '@shared/table/matching';
import { bindFile, type BoundFile } from '../replace/bind-file';
import { formerModel } from '../replace/former-model';
import type { Read } from '../replace/read-again';
import { throwIfCancelled, type CancelFlag } from '../threads/cancellation';
import { hashOf } from '../workspace/plan';
import type { Workspace } from '../workspace/workspace';
import { makeTable } from './opening';
import type { Session } from './session';

/** With this share of the table's columns, a file is taken for another extract of the same. */
const SAME_COLUMNS = 0.75;

export async function hasSameColumns(session: Session, source: Source): Promise<boolean> {
  const table = session.shown?.plan.table;
  if (!table) return false;
  const { columns } = table.asRead;
  const path = await session.pathOf(source, 'read');
  const readings = hashOf(table.recipe.reading) === hashOf({}) ? [{}] : [table.recipe.reading, {}];
  for (const options of readings) {
    const names = await attempt(() => session.pools.quick.run('columnNames', { path, options }));
    const found = names.ok ? matchColumns(columns, names.value).filter((name) => name !== undefined) : [];
    if (found.length >= SAME_COLUMNS * columns.length) return true;
  }
  return false;
}

function bindTo(
  session: Session,
  space: Workspace,
  wanted: Replacement,
  flag: CancelFlag,
): Promise<BoundFile> {
  const { source } = wanted.file;
  const read: Read = (reading) => session.readCandidate({ source, reading }, flag);
  return bindFile(space.context, wanted, read, session.pools.quick, flag);
}

export function previewReplacement(
  session: Session,
  wanted: Replacement,
): Promise<Outcome<ReplacementPreview>> {
  return session.queueFor('change', async (space, flag) => {
    const { changes, asRead } = await bindTo(session, space, wanted, flag);
    const old = space.plan.table.asRead;
    return {
      changes,
      old: { name: space.plan.work.source.name, rows: old.rows },
      table: asRead && { rows: asRead.rows, reading: asRead.reading, isSameFile: asRead.hash === old.hash },
    };
  });
}

/** As in `changeTable`, the new table is offered again if an edit crossed the offer on its way. */
export function replaceTable(session: Session, wanted: Replacement): Promise<Outcome<void>> {
  async function offer(space: Workspace, flag: CancelFlag): Promise<boolean> {
    const { context } = space;
    const revision = session.revision ?? 0;
    const { changes, bound } = await bindTo(session, space, wanted, flag);
    if (!bound)
      throw new Problem(
        'needs-answers',
        changes
          .filter(isOpen)
          .map(({ message }) => message)
          .join(' '),
      );
    const { source, reading, steps, task, models, test, report } = bound.work;
    const table = await makeTable(session, { source, reading, steps }, flag);
    const former = await formerModel(context, bound);

    const due = space.status.models.filter(({ state }) => state.is === 'done' || state.is === 'fitting');
    throwIfCancelled(flag);
    session.offered = table;
    const isAdopted = await session.window
      .adopt({
        revision,
        table: table.summary,
        changes: { source, reading, steps, task, models, test, report },
        direction: null,
      })
      .finally(() => (session.offered = null));
    if (!isAdopted) return false;
    space.succeed(former);
    for (const { id } of due) space.fit(id);
    return true;
  }

  return session.queueFor(
    'change',
    async (space, flag) => {
      while (!(await offer(space, flag))) throwIfCancelled(flag);
      session.candidates.clear();
      session.sendStatus();
    },
    hashOf(wanted),
  );
}
