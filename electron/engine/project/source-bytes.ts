import { createHash } from 'node:crypto';
import { quote } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import type { Table } from '@shared/table/table';
import { writeInPieces, type Sink } from '../disk/write-whole';
import type { InputFile } from '../read/input-file';
import { insist } from './refusals';
import type { ZipReader } from './zip-reader';
import type { Member } from './zip-writer';

export const entryOf = (place: number): string => `sources/${place}`;

/** Where a source is unpacked, given the path for the first. */
export const copyPathOf = (first: string, place: number): string =>
  place === 0 ? first : `${first}-${place}`;

function* matchingChunks(input: InputFile, table: Table): Generator<Uint8Array> {
  const hash = createHash('sha256');
  for (const chunk of input.chunks(() => undefined)) {
    hash.update(chunk);
    yield chunk;
  }
  if (hash.digest('hex') === table.hash) return;
  const message = `${quote(table.name)} has changed since it was opened, so the project was not saved. Open the file again, or put back the earlier one.`;
  throw new Problem('source-changed', message);
}

export function sourceMember(input: InputFile, table: Table, place: number): Member {
  return [entryOf(place), matchingChunks(input, table)];
}

/** Checks the source file against the table's hash. The copy appears only if they match. */
export async function unpackSource(
  zip: ZipReader,
  entry: string,
  table: Table,
  copyPath: string | null,
): Promise<void> {
  const unpack = (sink: Sink): void => {
    const hash = createHash('sha256');
    for (const chunk of zip.chunks(entry)) {
      hash.update(chunk);
      sink(chunk);
    }
    insist(hash.digest('hex') === table.hash, 'its source file is not the one that its table was read from');
  };
  if (copyPath === null) unpack(() => {});
  else await writeInPieces(copyPath, unpack);
}
