import type { Outcome, Warning } from '@shared/core/problem';
import type { MadeTable } from '@shared/queries/protocol';
import type { Task } from '@shared/core/work/task';
import type { Recipe, Work } from '@shared/core/work/work';
import { busy } from './busy.svelte';
import { engine } from './engine';
import { session } from './session.svelte';

export function recipeOf({ source, reading, steps }: Work): Recipe {
  return { source, reading, steps };
}

export function makeTable(recipe: Recipe, task: Task | null): Promise<Outcome<MadeTable>> {
  return busy.during(`Reading ${recipe.source.name}`, () => engine().openTable(recipe, task));
}

/**
 * Makes the open table again by another recipe. The user may go on editing meanwhile, so `finish` is given the
 * work as it is by then, and its task fitted to the new table. Answers with what went wrong, if anything.
 */
export async function remakeTable(
  recipe: Recipe,
  finish: (current: Work, fitted: Task) => Work,
): Promise<Warning | null> {
  let given = session.work.task;
  const outcome = await makeTable(recipe, given);
  if (!outcome.ok) return outcome.problem;
  let fitted = outcome.value.task;
  while (given !== session.work.task) {
    given = session.work.task;
    fitted = await engine().reconcileTask(given);
  }
  session.replace({ table: outcome.value.table, work: finish(session.work, fitted) });
  return null;
}
