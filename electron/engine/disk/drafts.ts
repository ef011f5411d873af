import { createHash, randomBytes } from 'node:crypto';
import { readdir, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';

/** Far longer than another computer's save stands still, even on a share whose clock lags. */
const ABANDONED_MS = 3_600_000;
const COMPUTER = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
const DRAFT = /^\.sepal-([0-9a-f]{8})-(\d+)-[0-9a-f]{12}\.tmp$/;

/** For a file that is still being written. The name says which process is writing it. */
export function draftName(): string {
  return `.sepal-${COMPUTER}-${process.pid}-${randomBytes(6).toString('hex')}.tmp`;
}

function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** A kill leaves its draft behind, which may be huge. */
export async function clearAbandonedDrafts(folder: string): Promise<void> {
  const drafts = (await readdir(folder).catch(() => [])).map((name) => DRAFT.exec(name));
  const clear = async ([name, computer, pid]: string[]): Promise<void> => {
    const path = join(folder, name);
    const isOrphan = computer === COMPUTER && hasEnded(Number(pid));
    if (isOrphan || Date.now() - (await stat(path)).mtimeMs > ABANDONED_MS) await rm(path);
  };
  await Promise.allSettled(drafts.filter((draft) => draft !== null).map(clear));
}
