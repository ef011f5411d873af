import { stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { writeFile } from 'atomically';
import { quote } from '@shared/format';
import { Problem } from '@shared/problem';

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
  ENAMETOOLONG: 'the name is too long',
};
/** The library retries a refusal for this long, which outlasts a virus scanner's hold on a new file. */
const RETRY_MS = 1_000;

/** A system error in the analyst's words. */
export function cannotWrite(path: string, error: unknown): Problem {
  const { code = '' } = error as NodeJS.ErrnoException;
  return new Problem(
    'cannot-write',
    `${quote(basename(path))} could not be saved: ${CAUSES[code] ?? `the system reported ${code}`}.`,
  );
}

/** Writes all of the bytes or none, leaving any earlier file as it was. Answers with the file's name. */
export async function writeWhole(path: string, bytes: Uint8Array): Promise<string> {
  try {
    // The library would create a mistyped folder.
    await stat(dirname(path));
    await writeFile(path, bytes, { timeout: RETRY_MS });
    return basename(path);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}
