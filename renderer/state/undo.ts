import type { Work } from '@shared/core/work/work';
import { notices } from './notices.svelte';
import { session } from './session.svelte';
import { recipeOf, remakeTable } from './tables';
import { TURN_KINDS, turns } from './turns.svelte';

const RECIPE_KEYS = ['source', 'reading', 'steps'] as const;

export type Direction = 'undo' | 'redo';

/** The work that undoing or redoing leads to. There is none while the table is being made or saved. */
export function destination(direction: Direction): Work | undefined {
  if (!session.opened || turns.has(...TURN_KINDS)) return undefined;
  return direction === 'undo' ? session.history.previous : session.history.next;
}

export async function travel(direction: Direction): Promise<void> {
  const { opened, history } = session;
  const wanted = destination(direction);
  if (!opened || !wanted) return;
  const { work, table } = opened;
  const step = (): Work => {
    history[direction === 'undo' ? 'stepBack' : 'stepForward'](work);
    return wanted;
  };
  notices.clear();
  if (RECIPE_KEYS.every((key) => work[key] === wanted[key])) return session.adopt({ table, work: step() });

  const recipe = recipeOf(wanted);
  const problem = await turns.take('change', () =>
    remakeTable(recipe, (current, fitted) => {
      if (current === work) return step();
      // What was edited meanwhile stays, so this is a further change and no step through the history.
      history.record(current, null);
      return { ...current, ...recipe, task: current.task === work.task ? wanted.task : fitted };
    }),
  );
  notices.report(problem);
}
