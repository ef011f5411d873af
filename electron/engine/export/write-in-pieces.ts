import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { cannotWrite } from '../write-whole';

export type Sink = (bytes: Uint8Array) => void;

/**
 * As `writeWhole`, for a file too large to hold: the pieces go to a file beside it, which takes its place
 * once `produce` is done. What `produce` throws, such as a cancel, passes through and leaves nothing behind.
 */
export async function writeInPieces(path: string, produce: (sink: Sink) => Promise<void>): Promise<string> {
  const explained = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw cannotWrite(path, error);
    }
  };
  const earlier = explained(() => fs.statSync(path, { throwIfNoEntry: false }));
  if (earlier?.isDirectory()) throw cannotWrite(path, { code: 'EISDIR' });
  // Renaming would replace a device or a pipe.
  if (earlier && !earlier.isFile()) throw cannotWrite(path, { code: 'EPERM' });
  const target = earlier ? explained(() => fs.realpathSync(path)) : path;
  const draft = join(dirname(target), `.sepal-${randomBytes(6).toString('hex')}.tmp`);
  const file = explained(() => fs.openSync(draft, 'wx', earlier?.mode));
  try {
    try {
      await produce((bytes) => explained(() => fs.writeFileSync(file, bytes)));
      explained(() => fs.fsyncSync(file));
    } finally {
      explained(() => fs.closeSync(file));
    }
    explained(() => fs.renameSync(draft, target));
  } finally {
    fs.rmSync(draft, { force: true });
  }
  return basename(path);
}
