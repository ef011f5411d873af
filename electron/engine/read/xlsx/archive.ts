import { crc32 } from 'node:zlib';
import { Inflate } from 'fflate';
import { type Entry, fromFdPromise } from 'yauzl';
import { formatCount } from '@shared/format';
import { Problem } from '@shared/problem';
import type { InputFile } from '../input-file';
import { passwordProtected } from './signature';

/** Of one sheet, or of the workbook's texts: about 12 million cells. docs/files.md states it. */
const PART_BYTES = 500_000_000;
/** Real sheets pack to a tenth or so. A large part that packs this much better holds no table. */
const MOST_RATIO = 200;
const SMALL_PART_BYTES = 10_000_000;
/** Deflate gains a factor of 1,032 at most, so one step never unpacks more than 17 MB. */
const STEP_BYTES = 1 << 14;
const MOST_ENTRIES = 10_000;
const STORED = 0;

type Progress = (share: number) => void;

interface Part {
  entry: Entry;
  start: number;
}

export function damaged(file: string): Problem {
  return new Problem(
    'damaged-workbook',
    `${file} is damaged or cut short, as by an unfinished download. Save or fetch the workbook again.`,
  );
}

export function notAWorkbook(file: string): Problem {
  return new Problem(
    'not-a-workbook',
    `${file} is a zip archive, but not an .xlsx workbook. Unpack it, or save the table as .xlsx or CSV.`,
  );
}

/** A workbook's zip archive. A part is unpacked a little at a time, and never past the size that it declares. */
export class Archive {
  private constructor(
    private readonly input: InputFile,
    private readonly parts: Map<string, Part>,
    readonly file: string,
  ) {}

  static async open(input: InputFile, file: string): Promise<Archive> {
    const parts = new Map<string, Part>();
    try {
      const zip = await fromFdPromise(input.descriptor);
      if (zip.entryCount > MOST_ENTRIES) throw notAWorkbook(file);
      for await (const entry of zip.eachEntry()) {
        if (entry.isEncrypted()) throw passwordProtected(file);
        const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
        parts.set(entry.fileName.toLowerCase(), { entry, start: fileDataStart });
      }
    } catch (error) {
      throw error instanceof Problem ? error : damaged(file);
    }
    return new Archive(input, parts, file);
  }

  has(name: string): boolean {
    return this.parts.has(name.toLowerCase());
  }

  *unpack(name: string, progress: Progress): Generator<Uint8Array> {
    const part = this.parts.get(name.toLowerCase());
    if (!part) throw damaged(this.file);
    const { uncompressedSize, compressedSize } = part.entry;
    if (uncompressedSize > Math.max(SMALL_PART_BYTES, MOST_RATIO * compressedSize))
      throw this.swollen(
        `to ${formatCount(uncompressedSize / 1e6)} MB, far more than a workbook of its size can`,
      );
    if (uncompressedSize > PART_BYTES) {
      throw new Problem(
        'workbook-too-large',
        `${this.file} holds a sheet of ${formatCount(uncompressedSize / 1e6)} MB when unpacked. Sepal reads up to ` +
          `${PART_BYTES / 1e6} MB, which is about 12 million cells. Save the sheet as CSV, which may be far larger.`,
      );
    }
    let [size, checksum] = [0, 0];
    for (const bytes of this.inflate(part, progress)) {
      size += bytes.length;
      if (size > uncompressedSize) throw this.swollen('to more than it declares');
      if (bytes.length > 0) checksum = crc32(bytes, checksum);
      yield bytes;
    }
    if (checksum !== part.entry.crc32) throw damaged(this.file);
  }

  private *inflate({ entry, start }: Part, progress: Progress): Generator<Uint8Array> {
    const packed = this.input.chunks(progress, { start, size: entry.compressedSize, chunkBytes: STEP_BYTES });
    if (entry.compressionMethod === STORED) {
      yield* packed;
      return;
    }
    const unpacked: Uint8Array[] = [];
    const inflater = new Inflate((bytes) => unpacked.push(bytes));
    for (const chunk of packed) {
      try {
        // A copy, because the inflater keeps what it has not used, and the chunk is overwritten.
        inflater.push(new Uint8Array(chunk));
      } catch {
        throw damaged(this.file);
      }
      yield* unpacked.splice(0);
    }
  }

  private swollen(how: string): Problem {
    return new Problem(
      'unpacks-too-large',
      `${this.file} unpacks ${how}. It is damaged, or not a real workbook.`,
    );
  }
}
