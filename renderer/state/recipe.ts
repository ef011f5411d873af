import type { Warning } from '@shared/core/problem';
import type { ColumnKind, ReadingOptions } from '@shared/core/work/reading';
import type { PreparingStep } from '@shared/core/work/step';
import type { Recipe, Work } from '@shared/core/work/work';
import { columnAfter } from '@shared/prepare/describe';
import { notices } from './notices.svelte';
import { session } from './session.svelte';
import { recipeOf, remakeTable } from './tables';
import { turns } from './turns.svelte';

/**
 * Makes the table again, keeping the task as far as it still fits. `edit` sees the work as earlier changes
 * have left it. Answers with what went wrong, if anything.
 */
async function change(edit: (work: Work) => Partial<Recipe>): Promise<Warning | null> {
  if (!session.opened) return null;
  notices.clear();
  return turns.take('change', () => {
    const recipe = { ...recipeOf(session.work), ...edit(session.work) };
    return remakeTable(recipe, (current, task) => {
      session.history.record(current, null);
      return { ...current, ...recipe, task };
    });
  });
}

/** The changes to the steps that are under way, so that a button which is pressed twice acts once. */
const underWay = new Map<string, Promise<Warning | null>>();

function changeSteps(
  request: ['add' | 'remove', PreparingStep],
  edit: (steps: PreparingStep[]) => PreparingStep[],
): Promise<Warning | null> {
  const key = JSON.stringify(request);
  const changed =
    underWay.get(key) ?? change(({ steps }) => ({ steps: edit(steps) })).finally(() => underWay.delete(key));
  underWay.set(key, changed);
  return changed;
}

export function correctReading(options: ReadingOptions): Promise<void> {
  return change(({ reading }) => ({ reading: { ...reading, ...options } })).then(notices.report);
}

export function correctKind(column: string, kind: ColumnKind): Promise<void> {
  return change(({ reading }) => {
    const others = reading.kinds?.filter((entry) => entry.column !== column) ?? [];
    return { reading: { ...reading, kinds: [...others, { column, kind }] } };
  }).then(notices.report);
}

/** Whether a step made this column, whose kind then no longer depends on how the file was read. */
export function isPrepared(column: string, steps: PreparingStep[]): boolean {
  return steps.some(
    (step) => step.do !== 'filter' && step.do !== 'distinct' && columnAfter(step, step.column) === column,
  );
}

export function addStep(step: PreparingStep): Promise<Warning | null> {
  return changeSteps(['add', step], (steps) => [...steps, step]);
}

export function removeStep(index: number): Promise<void> {
  const step = session.work.steps[index];
  return changeSteps(['remove', step], (steps) => steps.filter((other) => other !== step)).then(
    notices.report,
  );
}
