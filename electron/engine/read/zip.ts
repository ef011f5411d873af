import { crc32 } from 'node:zlib';
import { sum } from 'd3-array';
import { Inflate } from 'fflate';
import { type Entry, fromFdPromise, getFileNameLowLevel, validateFileName } from 'yauzl';
import type { OnProgress } from '@shared/core/progress';
import type { InputFile } from './input-file';

const MOST_ENTRIES = 10_000;
/** Real tables pack to a tenth or so. A large entry that packs this much better holds none. */
const MOST_RATIO = 200;
const SMALL_BYTES = 10_000_000;
/** Deflate gains a factor of 1,032 at most, so one step never unpacks more than 17 MB. */
const STEP_BYTES = 1 << 14;
const STORED = 0;

export type ZipFault =
  /** Of the list of entries: it cannot be read, is too long, or has a name that leads out of the archive. */
  | { kind: 'unlisted' | 'crowded' | 'escaping' }
  /** Of an entry: it needs a password, unpacks to more than it declares, or fails its checksum. */
  | { kind: 'encrypted' | 'overlong' | 'corrupt' }
  | { kind: 'missing'; name: string }
  | { kind: 'swollen'; bytes: number };

/** The most that one file in an archive of this size may unpack to. */
export function mostUnpacked(archiveBytes: number): number {
  return Math.max(SMALL_BYTES, MOST_RATIO * archiveBytes);
}

interface StoredEntry {
  name: string;
  entry: Entry;
  start: number;
}

async function listEntries(descriptor: number): Promise<Map<string, StoredEntry> | ZipFault> {
  const zip = await fromFdPromise(descriptor, { decodeStrings: false });
  if (zip.entryCount > MOST_ENTRIES) return { kind: 'crowded' };
  const entries = new Map<string, StoredEntry>();
  for await (const entry of zip.eachEntry()) {
    const name = getFileNameLowLevel(
      entry.generalPurposeBitFlag,
      entry.fileNameRaw,
      entry.extraFields,
      false,
    );
    if (validateFileName(name) !== null) return { kind: 'escaping' };
    if (entry.isEncrypted()) return { kind: 'encrypted' };
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    entries.set(name.toLowerCase(), { name, entry, start: fileDataStart });
  }
  return entries;
}

/**
 * A zip archive, whose entries are unpacked a little at a time and never past the size that they declare. Names
 * are looked up in any letter case, and never used as paths. `refuse` words each fault for the kind of file.
 */
export class Zip {
  private constructor(
    private readonly input: InputFile,
    private readonly entries: Map<string, StoredEntry>,
    private readonly refuse: (fault: ZipFault) => Error,
  ) {}

  static async open(input: InputFile, refuse: (fault: ZipFault) => Error): Promise<Zip> {
    const listed = await listEntries(input.descriptor).catch((): ZipFault => ({ kind: 'unlisted' }));
    if (!(listed instanceof Map)) throw refuse(listed);
    return new Zip(input, listed, refuse);
  }

  get unpackedSize(): number {
    return sum(this.entries.values(), ({ entry }) => entry.uncompressedSize);
  }

  get names(): string[] {
    return Array.from(this.entries.values(), ({ name }) => name);
  }

  /** Throws unless every entry has its size and checksum. */
  verify(progress: OnProgress): void {
    for (const name of this.names) {
      const chunks = this.chunks(name, progress);
      while (!chunks.next().done);
    }
  }

  has(name: string): boolean {
    return this.entries.has(name.toLowerCase());
  }

  /** Unpacked. */
  sizeOf(name: string): number {
    return this.find(name).entry.uncompressedSize;
  }

  /** Throws at the end unless size and checksum are right. A chunk may be overwritten by the next. */
  *chunks(name: string, progress: OnProgress): Generator<Uint8Array> {
    const stored = this.find(name);
    const { entry } = stored;
    let [size, checksum] = [0, 0];
    for (const bytes of this.unpack(stored, progress)) {
      size += bytes.length;
      if (size > entry.uncompressedSize) throw this.refuse({ kind: 'overlong' });
      if (bytes.length > 0) checksum = crc32(bytes, checksum);
      yield bytes;
    }
    if (size < entry.uncompressedSize || checksum !== entry.crc32) throw this.refuse({ kind: 'corrupt' });
  }

  private find(name: string): StoredEntry {
    const stored = this.entries.get(name.toLowerCase());
    if (!stored) throw this.refuse({ kind: 'missing', name });
    const bytes = stored.entry.uncompressedSize;
    if (bytes > mostUnpacked(this.input.size)) throw this.refuse({ kind: 'swollen', bytes });
    return stored;
  }

  private *unpack({ entry, start }: StoredEntry, progress: OnProgress): Generator<Uint8Array> {
    const size = entry.compressedSize;
    if (entry.compressionMethod === STORED) {
      yield* this.input.chunks(progress, { start, size });
      return;
    }
    const unpacked: Uint8Array[] = [];
    const inflater = new Inflate((bytes) => unpacked.push(bytes));
    for (const chunk of this.input.chunks(progress, { start, size, chunkBytes: STEP_BYTES })) {
      try {
        // A copy, because the inflater keeps what it has not used, and the chunk is overwritten.
        inflater.push(new Uint8Array(chunk));
      } catch {
        throw this.refuse({ kind: 'corrupt' });
      }
      yield* unpacked.splice(0);
    }
  }
}
