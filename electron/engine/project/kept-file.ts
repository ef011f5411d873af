/** One result or one table by itself, for the recovery folder. */

import { basename } from 'node:path';
import { LIMITS } from '@shared/core/limits';
import { Problem } from '@shared/core/problem';
import type { Table } from '@shared/table/table';
import type { Result } from '@shared/validation/result';
import { writeStreamed } from '../disk/write-whole';
import {
  dataMembers,
  isOfThisVersion,
  manifestMember,
  readData,
  readManifest,
  type Contents,
} from './container';
import { checkedResult, withRanking } from './format/result';
import { tableFromStored } from './format/table';
import { Flaw } from './refusals';
import { ZipReader } from './zip-reader';
import { zipped } from './zip-writer';

async function writeKept(path: string, contents: Contents, value: object): Promise<void> {
  await writeStreamed(path, zipped([manifestMember(contents), ...dataMembers(value)]));
}

/** Null where the file is absent, damaged or of another version: what it held can be made again. */
async function readKept<Value>(
  path: string,
  contents: Contents,
  checked: (value: unknown) => Value,
): Promise<Value | null> {
  const file = basename(path);
  const read = (zip: ZipReader): Value | null =>
    isOfThisVersion(readManifest(zip, contents, file)) ? checked(readData(zip)) : null;
  try {
    return await ZipReader.using(path, file, () => undefined, read);
  } catch (error) {
    if (error instanceof Problem || error instanceof Flaw) return null;
    throw error;
  }
}

export async function writeResultFile(path: string, result: Result): Promise<void> {
  return writeKept(path, 'sepal-result', checkedResult(result, LIMITS.rows));
}

export function readResultFile(path: string): Promise<Result | null> {
  return readKept(path, 'sepal-result', (result) =>
    withRanking(checkedResult(result, LIMITS.rows), () => {}),
  );
}

export function writeTableFile(path: string, table: Table): Promise<void> {
  return writeKept(path, 'sepal-table', table);
}

export function readTableFile(path: string): Promise<Table | null> {
  return readKept(path, 'sepal-table', (table) => tableFromStored(table, () => {}));
}
