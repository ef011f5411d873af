import { inflateSync } from 'node:zlib';
import { sum } from 'd3-array';
import { LIMITS } from '@shared/core/limits';
import type { OnProgress } from '@shared/core/progress';
import { ByteReader, viewOf } from '../dataset/byte-reader';
import type { InputFile } from '../input-file';
import { damagedFile, megabytes, tooLargeForFormat } from '../refusals';
import { type Dictionary, SLOT_BYTES } from './dictionary';

export const SYSTEM_MISSING = -Number.MAX_VALUE;
const CODE = { padding: 0, end: 252, literal: 253, spaces: 254, missing: 255 };
/** SPSS writes blocks of 4 MB. */
const MOST_BLOCK_BYTES = 1 << 24;

/** The unpacked blocks of a .zsav file, which a trailer lists. */
function* zlibBlocks(
  input: InputFile,
  dictionary: Dictionary,
  progress: OnProgress,
  file: string,
): Generator<Buffer> {
  const readerAt = (start: number): ByteReader =>
    new ByteReader(
      input.chunksFrom(start, () => {}),
      file,
      dictionary.isLittleEndian,
    );
  const header = readerAt(dictionary.dataStart);
  const [, trailerStart] = header.list(3, () => header.unsigned(8));
  const trailer = readerAt(trailerStart);
  trailer.bytes(20);
  const blocks = trailer.list(trailer.int32(), () => {
    trailer.bytes(16);
    return { unpacked: trailer.unsigned(4), packed: trailer.unsigned(4) };
  });
  trailer.insist(blocks.every(({ unpacked }) => unpacked > 0 && unpacked <= MOST_BLOCK_BYTES));
  if (sum(blocks, ({ unpacked }) => unpacked) > LIMITS.fileBytes)
    throw tooLargeForFormat(file, 'an SPSS file, unpacked,', megabytes(LIMITS.fileBytes));
  for (const [index, { unpacked, packed }] of blocks.entries()) {
    progress(index / blocks.length);
    let block: Buffer;
    try {
      block = inflateSync(header.bytes(packed), { maxOutputLength: unpacked });
    } catch {
      throw damagedFile(file);
    }
    yield block;
  }
}

/** Eight codes, one for each slot, come before the slots that no code can stand for. */
function* expand(reader: ByteReader, { slots, bias, isLittleEndian }: Dictionary): Generator<Buffer> {
  const row = Buffer.alloc(slots * SLOT_BYTES);
  const view = viewOf(row);
  let at = 0;
  while (!reader.isAtEnd()) {
    for (const code of reader.bytes(8)) {
      if (code === CODE.padding) continue;
      if (code === CODE.end) return reader.insist(at === 0);
      if (code === CODE.literal) row.set(reader.bytes(SLOT_BYTES), at);
      else if (code === CODE.spaces) row.fill(' ', at, at + SLOT_BYTES);
      else view.setFloat64(at, code === CODE.missing ? SYSTEM_MISSING : code - bias, isLittleEndian);
      at = (at + SLOT_BYTES) % row.length;
      if (at === 0) yield row;
    }
  }
  reader.insist(at === 0);
}

function* plain(reader: ByteReader, { slots }: Dictionary): Generator<Buffer> {
  while (!reader.isAtEnd()) yield reader.bytes(slots * SLOT_BYTES);
}

/** Each row's slots, which the next row may overwrite. There must be as many rows as the file says. */
export function* cases(
  input: InputFile,
  dictionary: Dictionary,
  progress: OnProgress,
  file: string,
): Generator<Buffer> {
  const { compression, dataStart, rowCount } = dictionary;
  const chunks =
    compression === 'zlib'
      ? zlibBlocks(input, dictionary, progress, file)
      : input.chunksFrom(dataStart, progress);
  const reader = new ByteReader(chunks, file);
  let count = 0;
  for (const row of (compression === 'none' ? plain : expand)(reader, dictionary)) {
    reader.insist(count++ !== rowCount);
    yield row;
  }
  reader.insist(count >= rowCount);
}
