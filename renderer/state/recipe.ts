import { columnAfter } from '@shared/prepare/describe';
import type { PreparingStep } from '@shared/prepare/step';
import type { Warning } from '@shared/problem';
import type { ReadingOptions } from '@shared/table/reading';
import type { ColumnKind } from '@shared/table/table';
import type { Recipe, Work } from '@shared/work';
import { notices } from './notices.svelte';
import { session } from './session.svelte';

/** Makes the table again, keeping the task as far as it still fits. Answers with what went wrong, if anything. */
async function change(edit: (work: Work) => Partial<Recipe>): Promise<Warning | null> {
  if (!session.opened) return null;
  const { work } = session.opened;
  const { source, reading, steps, task } = work;
  const recipe = { source, reading, steps, ...edit(work) };
  notices.clear();
  return session.read(recipe, task, (reconciled) => {
    // The models or the report may have been edited while the file was read.
    const current = session.opened?.work ?? work;
    session.history.record(current, null);
    return { ...current, ...recipe, task: reconciled };
  });
}

export function correctReading(options: ReadingOptions): Promise<void> {
  return change(({ reading }) => ({ reading: { ...reading, ...options } })).then(notices.report);
}

export function correctKind(column: string, kind: ColumnKind): Promise<void> {
  const others = session.opened?.work.reading.kinds?.filter((entry) => entry.column !== column) ?? [];
  return correctReading({ kinds: [...others, { column, kind }] });
}

/** Whether a step made this column, whose kind then no longer depends on how the file was read. */
export function isPrepared(column: string, steps: PreparingStep[]): boolean {
  return steps.some(
    (step) => step.do !== 'filter' && step.do !== 'distinct' && columnAfter(step, step.column) === column,
  );
}

export function addStep(step: PreparingStep): Promise<Warning | null> {
  return change(({ steps }) => ({ steps: [...steps, step] }));
}

export function removeStep(index: number): Promise<void> {
  return change(({ steps }) => ({ steps: steps.toSpliced(index, 1) })).then(notices.report);
}
