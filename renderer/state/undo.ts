import type { Work } from '@shared/core/work/work';
import type { Direction } from '@shared/queries/protocol';
import { busy } from './busy.svelte';
import { notices } from './notices.svelte';
import { changeTable } from './recipe';
import { session } from './session.svelte';

/** The work that undoing or redoing leads to. There is none while the table is being made or saved. */
export function destination(direction: Direction): Work | undefined {
  if (!session.opened || busy.has('open', 'change', 'recover', 'save')) return undefined;
  return session.history.destination(direction);
}

export async function travel(direction: Direction): Promise<void> {
  const { opened, history } = session;
  const wanted = destination(direction);
  if (!opened || !wanted) return;
  const { work, table } = opened;
  notices.outdate();
  if (work.source.id === wanted.source.id && work.reading === wanted.reading && work.steps === wanted.steps)
    session.adopt({ table, work: history.travel(direction, work) });
  else notices.report(await changeTable({ do: direction, work: wanted }));
}
