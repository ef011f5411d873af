import { basename } from 'node:path';
import type { Result } from '@shared/fitting/result';
import { LIMITS } from '@shared/limits';
import { Problem } from '@shared/problem';
import { writeStreamed } from '../write-whole';
import { dataMembers, isOfThisVersion, manifestMember, readData, readManifest } from './container';
import { Flaw } from './refusals';
import { checkResult } from './validate';
import { ZipReader } from './zip-reader';
import { zipped } from './zip-writer';

/** One result by itself, for the recovery folder. */
export async function writeResultFile(path: string, result: Result): Promise<void> {
  await writeStreamed(path, zipped([manifestMember('sepal-result'), ...dataMembers(result)]));
}

/** Null where the file is absent, damaged or of another version: the model can always be fitted again. */
export async function readResultFile(path: string): Promise<Result | null> {
  const file = basename(path);
  const read = (zip: ZipReader): Result | null => {
    if (!isOfThisVersion(readManifest(zip, 'sepal-result', file))) return null;
    const result = readData(zip);
    checkResult(result, LIMITS.rows);
    return result;
  };
  try {
    return await ZipReader.using(path, file, () => undefined, read);
  } catch (error) {
    if (error instanceof Problem || error instanceof Flaw) return null;
    throw error;
  }
}
