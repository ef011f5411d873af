import { posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { quote, quoteList } from '@shared/core/format';
import { LIMITS } from '@shared/core/limits';
import { Problem } from '@shared/core/problem';
import { TABLE_EXTENSIONS } from '@shared/core/work/reading';
import type { ReadContext } from '@shared/table/source';
import { InputFile } from './input-file';
import type { Meter } from './meter';
import { damagedFile, passwordProtected } from './refusals';
import { mostUnpacked, type Zip, type ZipFault } from './zip';

/** Folders, and what a Mac or Excel adds beside a file. */
const CLUTTER = /\/$|^__MACOSX\/|(?:^|\/)(?:\.|~\$)[^/]*$/;
const README = /(?:^|\/)(?:read_?me|licen[cs]e)[^/]*$/i;

function swollen(file: string): Problem {
  return new Problem(
    'unpacks-too-large',
    `${file} unpacks to far more than a packed table of its size does. If it is a real table, unpack it first.`,
  );
}

function tooLarge(file: string): Problem {
  const message = `${file} unpacks to more than ${LIMITS.fileBytes / 1e9} GB, the most that Sepal reads.`;
  return new Problem('file-too-large', message);
}

export function packedTwice(file: string): Problem {
  return new Problem(
    'no-table-inside',
    `${file} is an archive inside an archive. Unpack it, and open the table.`,
  );
}

export function zipRefusal(fault: ZipFault, file: string): Problem {
  if (fault.kind === 'encrypted') return passwordProtected(file);
  if (fault.kind === 'swollen') return swollen(file);
  if (fault.kind === 'crowded')
    return new Problem('no-table-inside', `${file} holds too many files. Unpack it, and open the table.`);
  return damagedFile(file);
}

export function gunzip(input: InputFile, meter: Meter, file: string): Promise<InputFile> {
  function* packed(): Generator<Buffer> {
    for (const chunk of input.chunks(meter.survey)) yield Buffer.from(chunk);
  }
  return InputFile.temporary(file, async (write) => {
    let size = 0;
    await pipeline(packed, createGunzip({ chunkSize: 1 << 18 }), async (chunks: AsyncIterable<Buffer>) => {
      for await (const chunk of chunks) {
        size += chunk.length;
        if (size > mostUnpacked(input.size)) throw swollen(file);
        if (size > LIMITS.fileBytes) throw tooLarge(file);
        meter.glance(0);
        write(chunk);
      }
    }).catch((error: unknown) => {
      const isZlibError = error instanceof Error && 'code' in error && String(error.code).startsWith('Z_');
      throw isZlibError ? damagedFile(file) : error;
    });
  });
}

export interface Entry {
  name: string;
  /** All that may be tables, in the archive's order. */
  names: string[];
  /** The `sheet` option, unless it named the file. */
  sheet?: string;
}

/** The file that the `sheet` option names, or else the largest of those that are named as tables are. */
export function chooseEntry(zip: Zip, { file, options, warnings }: ReadContext): Entry {
  const files = zip.names.filter((name) => !CLUTTER.test(name));
  const tables = files.filter(
    (name) => TABLE_EXTENSIONS.includes(posix.extname(name).slice(1).toLowerCase()) && !README.test(name),
  );
  const names = tables.length > 0 ? tables : files;
  if (names.length === 0)
    throw new Problem('no-table-inside', `${file} is a zip archive with no files in it.`);
  const chosen = files.find((name) => name.toLowerCase() === options.sheet?.toLowerCase());
  if (chosen) return { name: chosen, names: names.includes(chosen) ? names : files };
  if (names.length > 1 && options.sheet !== undefined)
    throw new Problem(
      'no-such-sheet',
      `${file} holds no ${quote(options.sheet)}. It has ${quoteList(names, 20)}.`,
    );
  const name = names.reduce((best, next) => (zip.sizeOf(next) > zip.sizeOf(best) ? next : best));
  if (names.length > 1) {
    const others = quoteList(names.filter((other) => other !== name));
    const message = `Read ${quote(name)}, the largest table in the archive. To read another, choose it as the sheet: ${others}.`;
    warnings.push({ code: 'other-files', message });
  }
  return { name, names, sheet: options.sheet };
}

export function unzip(zip: Zip, name: string, meter: Meter, file: string): Promise<InputFile> {
  if (zip.sizeOf(name) > LIMITS.fileBytes) throw tooLarge(file);
  return InputFile.temporary(file, (write) => {
    for (const chunk of zip.chunks(name, meter.survey)) write(chunk);
  });
}
