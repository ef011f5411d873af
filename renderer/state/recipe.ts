import type { Warning } from '@shared/core/problem';
import type { ColumnKind, ReadingOptions } from '@shared/core/work/reading';
import type { PreparingStep } from '@shared/core/work/step';
import { broughtByStep, outputOfStep } from '@shared/prepare/kinds';
import type { ChangedTable } from '@shared/queries/protocol';
import type { TableChange } from '@shared/queries/schemas/engine';
import { busy } from './busy.svelte';
import { engine } from './engine';
import { notices } from './notices.svelte';
import { session } from './session.svelte';

/** What decides a column's kind: the place of a step, or -1 for how the file is read. `name` is the column's there. */
function originOfKind(column: string, steps: PreparingStep[]): { place: number; name: string } {
  let name = column;
  const place = steps.findLastIndex((step) => {
    if (broughtByStep(step).includes(name)) return true;
    const output = outputOfStep(step);
    if (output?.name !== name || step.do === 'missing') return false;
    name = output.replaces ?? name;
    return !output.keepsCells;
  });
  return { place, name };
}

/** Whether a step made this column, whose kind then no longer depends on how the file was read. */
export function isPrepared(column: string, steps: PreparingStep[]): boolean {
  const { place } = originOfKind(column, steps);
  return place >= 0 && steps[place].do !== 'join';
}

/** Has the engine make the table again. Answers with what went wrong, if anything. */
export async function changeTable(change: TableChange): Promise<Warning | null> {
  if (!session.opened) return null;
  notices.outdate();
  const label = `Reading ${('work' in change ? change.work : session.work).source.name}`;
  const outcome = await busy.during('change', label, () => engine().changeTable(change));
  return outcome.ok ? null : outcome.problem;
}

/** Takes up the table that a change has made, unless the engine has yet to hear of an edit. */
export async function adoptTable({ revision, table, changes, direction }: ChangedTable): Promise<boolean> {
  if (!session.opened || revision !== session.revision) return false;
  const { work, history } = session;
  if (!direction) history.record(work, null);
  session.replace({ table, work: direction ? history.travel(direction, work) : { ...work, ...changes } });
  // The answer ends the offer, so the work must reach the engine first.
  await session.synced;
  return true;
}

export function correctReading(options: ReadingOptions): Promise<void> {
  return changeTable({ do: 'read', options }).then(notices.report);
}

export function correctKind(column: string, kind: ColumnKind): Promise<void> {
  const { steps } = session.work;
  const { place, name } = originOfKind(column, steps);
  const maker = place < 0 ? null : steps[place];
  if (maker?.do === 'join') {
    const { file, columns } = maker;
    const other = columns.find((joined) => joined.name === name)?.other ?? name;
    const kinds = [
      ...(file.reading.kinds ?? []).filter((entry) => entry.column !== other),
      { column: other, kind },
    ];
    return editStep(place, { ...maker, file: { ...file, reading: { ...file.reading, kinds } } }).then(
      notices.report,
    );
  }
  // A check may offer to treat a formula's numbers as codes.
  const changed =
    maker?.do === 'formula' && kind === 'category'
      ? editStep(place, { ...maker, formula: `TEXT(${maker.formula.replace(/^=\s*/, '')})` })
      : changeTable({ do: 'set-kind', column: name, kind });
  return changed.then(notices.report);
}

export function addStep(step: PreparingStep): Promise<Warning | null> {
  return changeTable({ do: 'add-step', step });
}

export function removeStep(index: number): Promise<void> {
  return changeTable({ do: 'remove-step', step: session.work.steps[index], index }).then(notices.report);
}

export function editStep(index: number, edited: PreparingStep): Promise<Warning | null> {
  return changeTable({ do: 'edit-step', step: session.work.steps[index], index, edited });
}

export function moveStep(index: number, by: number): Promise<void> {
  return changeTable({ do: 'move-step', step: session.work.steps[index], index, by }).then(notices.report);
}
