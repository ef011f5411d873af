import { type FileHandle, open, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { crc32, createInflateRaw } from 'node:zlib';
import { type Entry, fromFdPromise } from 'yauzl';
import { Problem } from '@shared/problem';
import { Flaw, insist, notAProject } from './refusals';

const CHUNK_BYTES = 1 << 20;
const MOST_ENTRIES = 1_000;
/** Sepal compresses nothing, but another program may have packed the project again. */
const MOST_RATIO = 200;
const SMALL_BYTES = 10_000_000;
const STORED = 0;
const SIGNATURE = 'PK';
/** yauzl's errors have no codes. */
const ESCAPING_NAME = /^(absolute path|invalid relative path|invalid characters in fileName)/;
const MISMATCH = 'its contents do not match their checksum';

interface Member {
  entry: Entry;
  start: number;
}

/** The system's own message would give the folder away. */
function explainFailure(error: unknown, file: string): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (syscall === undefined) return error;
  if (code === 'ENOENT' || code === 'ENOTDIR')
    return new Problem(
      'file-not-found',
      `${file} was not found. It may have been moved, renamed or deleted.`,
    );
  if (code === 'EACCES' || code === 'EPERM')
    return new Problem('no-permission', `You do not have permission to read ${file}.`);
  return new Problem('unreadable-file', `${file} could not be read (the system says ${code}).`);
}

async function listMembers(handle: FileHandle, file: string): Promise<Map<string, Member>> {
  const { buffer, bytesRead } = await handle.read({ buffer: Buffer.alloc(SIGNATURE.length), position: 0 });
  insist(bytesRead > 0, 'it is empty');
  if (!SIGNATURE.startsWith(buffer.toString('latin1', 0, bytesRead))) throw notAProject(file);
  const members = new Map<string, Member>();
  try {
    const zip = await fromFdPromise(handle.fd);
    if (zip.entryCount > MOST_ENTRIES) throw notAProject(file);
    for await (const entry of zip.eachEntry()) {
      const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
      members.set(entry.fileName, { entry, start: fileDataStart });
    }
  } catch (error) {
    if (error instanceof Problem) throw error;
    insist(!ESCAPING_NAME.test((error as Error).message), 'it names a file outside itself');
    throw new Flaw('it is cut short, as by an unfinished copy or download');
  }
  return members;
}

/** A project's zip archive. The names in it are only ever looked up, and never used as paths. */
export class ZipReader {
  private bytesRead = 0;

  private constructor(
    private readonly handle: FileHandle,
    private readonly members: Map<string, Member>,
    private readonly file: string,
    private readonly report: (bytesRead: number) => void,
  ) {}

  static async using<T>(
    path: string,
    file: string,
    progress: (share: number) => void,
    use: (zip: ZipReader) => Promise<T>,
  ): Promise<T> {
    let handle: FileHandle | undefined;
    try {
      // Checked before opening, which would wait for ever on a pipe.
      const stats = await stat(path);
      if (!stats.isFile()) throw notAProject(file);
      handle = await open(path, 'r');
      const members = await listMembers(handle, file);
      const total = [...members.values()].reduce((sum, { entry }) => sum + entry.uncompressedSize, 0);
      if (total > Math.max(SMALL_BYTES, MOST_RATIO * stats.size)) {
        const message = `${file} unpacks to far more than a project of its size can. It is damaged, or not a real project.`;
        throw new Problem('unpacks-too-large', message);
      }
      return await use(new ZipReader(handle, members, file, (bytes) => progress(bytes / total)));
    } catch (error) {
      throw explainFailure(error, file);
    } finally {
      await handle?.close();
    }
  }

  readonly poll = (): void => this.report(this.bytesRead);

  has(name: string): boolean {
    return this.members.has(name);
  }

  sizeOf(name: string): number {
    return this.find(name).entry.uncompressedSize;
  }

  /** Never yields more than the declared size, and throws at the end unless size and checksum are right. */
  async *chunks(name: string): AsyncGenerator<Uint8Array> {
    const member = this.find(name);
    let [size, checksum] = [0, 0];
    for await (const chunk of this.unpack(member)) {
      size += chunk.length;
      insist(size <= member.entry.uncompressedSize, 'it unpacks to more than it declares');
      checksum = crc32(chunk, checksum);
      this.bytesRead += chunk.length;
      this.poll();
      yield chunk;
    }
    insist(size === member.entry.uncompressedSize && checksum === member.entry.crc32, MISMATCH);
  }

  async whole(name: string, mostBytes: number): Promise<Uint8Array> {
    insist(this.sizeOf(name) <= mostBytes, `its ${name} is far too large`);
    const chunks: Uint8Array[] = [];
    for await (const chunk of this.chunks(name)) chunks.push(chunk);
    return Buffer.concat(chunks);
  }

  private find(name: string): Member {
    const member = this.members.get(name);
    insist(member !== undefined, `its ${name} is missing`);
    return member;
  }

  private async *unpack(member: Member): AsyncGenerator<Uint8Array> {
    const packed = this.packed(member);
    try {
      if (member.entry.compressionMethod === STORED) yield* packed;
      // A failure reaches us through the inflater, so the callback has nothing to do.
      else yield* pipeline(packed, createInflateRaw({ chunkSize: CHUNK_BYTES }), () => undefined);
    } catch (error) {
      const explained = explainFailure(error, this.file);
      throw explained instanceof Problem ? explained : new Flaw(MISMATCH);
    }
  }

  private async *packed({ entry, start }: Member): AsyncGenerator<Uint8Array> {
    for (let done = 0; done < entry.compressedSize;) {
      const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, entry.compressedSize - done));
      const { bytesRead } = await this.handle.read({ buffer, position: start + done });
      if (bytesRead === 0) return;
      done += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  }
}
