import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import stubborn from 'stubborn-fs';
import { quote } from '@shared/core/format';
import { attemptNow, Problem } from '@shared/core/problem';
import { clearAbandonedDrafts, draftName } from './drafts';

export type Sink = (bytes: Uint8Array) => void;

const NOT_ALLOWED = 'Sepal may not write there, or another program has the file open';
const CAUSES: Record<string, string | undefined> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'your share of the disk is full',
  EROFS: 'the folder is read-only',
  EACCES: NOT_ALLOWED,
  EPERM: NOT_ALLOWED,
  EBUSY: 'another program has the file open',
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'its folder does not exist',
  EISDIR: 'a folder has that name',
  EEXIST: 'another file is in the way',
  EIO: 'the disk has a fault, or was disconnected',
  ENAMETOOLONG: 'the name is too long',
};
/** A refused rename is tried again for this long, which outlasts a virus scanner's hold on a new file. */
export const RETRY = { timeout: 1_000 };

/** A system error in the analyst's words. */
export function writeFailure(code: string = ''): string {
  return CAUSES[code] ?? `the system reported ${code}`;
}

/** Why something could not be written, from a system error or from the problem that `writeInPieces` made of one. */
export function causeOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  if (error instanceof Problem) return message.replace(/^.* could not be saved: |\.$/gs, '');
  return code ? writeFailure(code) : message;
}

/** Some disks keep neither groups nor permissions, which is no reason not to save. */
function keepAccess(file: number, { gid, mode }: fs.Stats): void {
  attemptNow(() => fs.fchownSync(file, -1, gid));
  attemptNow(() => fs.fchmodSync(file, mode));
}

/**
 * Writes all of the pieces or none: they go to a draft beside the file, which takes its place once `produce` is
 * done. What `produce` throws, such as a cancel, passes through and leaves nothing behind. Answers with the
 * file's name.
 */
export async function writeInPieces(
  path: string,
  produce: (sink: Sink) => void | Promise<void>,
): Promise<string> {
  const fail = (error: unknown): never => {
    const cause = writeFailure((error as NodeJS.ErrnoException).code);
    throw new Problem('cannot-write', `${quote(basename(path))} could not be saved: ${cause}.`);
  };
  const explained = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      return fail(error);
    }
  };
  const earlier = explained(() => fs.statSync(path, { throwIfNoEntry: false }));
  if (earlier?.isDirectory()) fail({ code: 'EISDIR' });
  // Renaming would replace a device or a pipe.
  if (earlier && !earlier.isFile()) fail({ code: 'EPERM' });
  const target = earlier ? explained(() => fs.realpathSync(path)) : path;
  await clearAbandonedDrafts(dirname(target));
  const draft = join(dirname(target), draftName());
  const file = explained(() => fs.openSync(draft, 'wx', earlier?.mode));
  try {
    try {
      if (earlier) keepAccess(file, earlier);
      await produce((bytes) => explained(() => fs.writeFileSync(file, bytes)));
      explained(() => fs.fsyncSync(file));
    } finally {
      explained(() => fs.closeSync(file));
    }
    await stubborn.retry.rename(RETRY)(draft, target).catch(fail);
  } finally {
    attemptNow(() => fs.rmSync(draft, { force: true }));
  }
  return basename(path);
}

export function writeWhole(path: string, bytes: Uint8Array): Promise<string> {
  return writeInPieces(path, (sink) => sink(bytes));
}

export function writeStreamed(
  path: string,
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
): Promise<string> {
  return writeInPieces(path, async (sink) => {
    for await (const chunk of chunks) sink(chunk);
  });
}
