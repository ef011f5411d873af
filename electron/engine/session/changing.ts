import type { Outcome } from '@shared/core/problem';
import { countAppends } from '@shared/core/work/step';
import type { Recipe, Work } from '@shared/core/work/work';
import { reviseSteps } from '@shared/prepare/revise';
import type { ChangedTable } from '@shared/queries/protocol';
import type { OpenTable } from '@shared/queries/query';
import type { TableChange } from '@shared/queries/schemas/engine';
import { namesOf, type Table } from '@shared/table/table';
import { reconcileModels, reconcileTask } from '@shared/task/reconcile';
import { throwIfCancelled } from '../threads/cancellation';
import { hashOf, type Plan } from '../workspace/plan';
import { makeTable } from './opening';
import type { Session } from './session';

function changeRecipe({ source, reading, steps }: Recipe, change: TableChange, asRead: Table): Recipe {
  switch (change.do) {
    case 'read':
      return { source, steps, reading: { ...reading, ...change.options } };
    case 'set-kind': {
      const { column, kind } = change;
      const others = reading.kinds?.filter((entry) => entry.column !== column) ?? [];
      return { source, steps, reading: { ...reading, kinds: [...others, { column, kind }] } };
    }
    case 'add-step': {
      const place = change.step.do === 'append' ? countAppends(steps) : steps.length;
      return { source, reading, steps: steps.toSpliced(place, 0, change.step) };
    }
    case 'remove-step':
    case 'edit-step':
    case 'move-step': {
      // Removing a step before it may have moved it up.
      const at = steps.findLastIndex(
        (step, at) => at <= change.index && hashOf(step) === hashOf(change.step),
      );
      const names = namesOf(asRead);
      return { source, reading, steps: at < 0 ? steps : reviseSteps(names, steps, at, change) };
    }
    case 'undo':
    case 'redo':
      return { source: change.work.source, reading: change.work.reading, steps: change.work.steps };
  }
}

/** Fits the task and the models to the new table. An undo or a redo brings its own task, unless that has been edited. */
function carryOver(
  before: Work,
  now: Plan,
  table: OpenTable,
  change: TableChange,
): Omit<ChangedTable, 'revision'> {
  const { source, reading, steps } = table.recipe;
  if ('work' in change && source.id !== before.source.id) {
    // An edit that was made meanwhile is about another file, so it is kept in the history and not carried over.
    const { task, models, test, report } = change.work;
    return {
      table: table.summary,
      changes: { source, reading, steps, task, models, test, report },
      direction: now.work === before ? change.do : null,
    };
  }
  const restored = 'work' in change && hashOf(now.work.task) === hashOf(before.task) ? change : null;
  const task = restored?.work.task ?? reconcileTask(now.table.prepared, table.prepared, now.work.task);
  const models = reconcileModels(now.table.prepared, table.prepared, now.work.models);
  const direction = restored && now.work === before ? restored.do : null;
  return { table: table.summary, changes: { reading, steps, task, models }, direction };
}

/**
 * Makes the table again. The user may go on editing meanwhile, and the old table goes on answering. The new one
 * is offered with the latest work carried over to it, and again if an edit crossed the offer on its way.
 */
export function changeTable(session: Session, change: TableChange): Promise<Outcome<void>> {
  return session.queueFor(
    'change',
    async (space, flag) => {
      const before = space.plan.work;
      const table = await makeTable(session, changeRecipe(before, change, space.plan.table.asRead), flag);
      session.offered = table;
      try {
        for (let isAdopted = false; !isAdopted;) {
          throwIfCancelled(flag);
          const carried = carryOver(before, space.plan, table, change);
          isAdopted = await session.window.adopt({ ...carried, revision: session.revision ?? 0 });
        }
      } finally {
        session.offered = null;
      }
    },
    hashOf(change),
  );
}
