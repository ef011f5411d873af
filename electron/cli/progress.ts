import { sum } from 'd3-array';
import { plural } from '@shared/core/format';
import type { OnProgress } from '@shared/core/progress';
import { describeTimeLeft, Pace } from '@shared/present/time-left';
import type { Workspace } from '../engine/workspace/workspace';

const EVERY_MS = 500;

function write(line: string): void {
  const { stderr } = process;
  stderr.cursorTo(0);
  stderr.write(line);
  stderr.clearLine(1);
}

/** Fits every model, or `only` those with these ids. In a terminal, one line of standard error follows them, and is gone at the end. */
export async function fitWithProgress(space: Workspace, only?: string[]): Promise<void> {
  const { stderr } = process;
  if (!stderr.isTTY) return space.fitAll(Infinity, only);
  const estimates = space.status.models.map(({ id, state }) =>
    state.is === 'waiting' && (only?.includes(id) ?? true) ? state.seconds : 0,
  );
  const pace = new Pace();

  const timer = setInterval(() => {
    const shares = space.status.models.map(({ state }) => (state.is === 'fitting' ? state.share : 1));
    const share = sum(shares, (own, index) => own * estimates[index]) / sum(estimates);
    const left = pace.secondsLeft(share, performance.now());
    const time = left === null ? '' : `, ${describeTimeLeft(left)}`;
    write(`Fitting ${plural((only ?? shares).length, 'model')}: ${Math.floor(100 * share)}%${time}`);
  }, EVERY_MS);
  try {
    await space.fitAll(Infinity, only);
  } finally {
    clearInterval(timer);
    write('');
  }
}

/** For work that holds this thread, and so must report for itself. */
export async function withProgress<T>(label: string, work: (progress: OnProgress) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return work(() => {});
  let shown = performance.now();
  try {
    return await work((share) => {
      if (performance.now() - shown < EVERY_MS) return;
      shown = performance.now();
      write(`${label}: ${Math.floor(100 * share)}%`);
    });
  } finally {
    write('');
  }
}
