import { randomUUID } from 'node:crypto';
import {
  closeSync,
  fstatSync,
  openSync,
  readSync,
  type Stats,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { formatNumber } from '@shared/core/format';
import { LIMITS } from '@shared/core/limits';
import { Problem } from '@shared/core/problem';
import type { OnProgress } from '@shared/core/progress';
import { type Survey, surveyBytes } from './survey';

/** Small enough to stay in the processor's cache, and to be scanned in a few milliseconds. */
const CHUNK_BYTES = 1 << 18;

/** The system's own message would give the folder away. */
function explainFailure(error: unknown, file: string): unknown {
  if (!(error instanceof Error && 'code' in error) || error instanceof Problem) return error;
  switch (error.code) {
    case 'ENOENT':
    case 'ENOTDIR':
      return new Problem(
        'file-not-found',
        `${file} was not found. It may have been moved, renamed or deleted.`,
      );
    case 'EACCES':
    case 'EPERM':
      return new Problem('no-permission', `You do not have permission to read ${file}.`);
    case 'EBUSY':
      return new Problem(
        'unreadable-file',
        `${file} is locked by another program. Close it there and try again.`,
      );
    default:
      return new Problem(
        'unreadable-file',
        `${file} could not be read (the system says ${String(error.code)}).`,
      );
  }
}

function onScratchDisk<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch {
    const message = `${file} could not be unpacked: the folder for temporary files is full, or cannot be written to.`;
    throw new Problem('no-room-to-unpack', message);
  }
}

function check(stats: Stats, file: string, mostBytes: number): void {
  if (stats.isDirectory()) throw new Problem('not-a-file', `${file} is a folder. Choose a file in it.`);
  if (!stats.isFile())
    throw new Problem('not-a-file', `${file} is not an ordinary file. Save it as a file first.`);
  if (stats.size > mostBytes) {
    const [size, limit] = [formatNumber(stats.size / 1e9), mostBytes / 1e9];
    throw new Problem('file-too-large', `${file} is ${size} GB. Sepal reads files of up to ${limit} GB.`);
  }
}

/** An open file that can be read from its start any number of times. */
export class InputFile {
  readonly descriptor: number;
  private readonly stats: Stats;
  private surveyed: Survey | undefined;

  /** `source` is a path, or a descriptor to take over. */
  constructor(
    source: string | number,
    private readonly file: string,
    mostBytes: number = LIMITS.fileBytes,
  ) {
    try {
      // Checked before opening, which would wait for ever on a pipe.
      this.stats = typeof source === 'string' ? statSync(source) : fstatSync(source);
      check(this.stats, file, mostBytes);
      this.descriptor = typeof source === 'string' ? openSync(source, 'r') : source;
    } catch (error) {
      throw explainFailure(error, file);
    }
  }

  /** A file that `fill` writes. It has no name on the disk, so not even a crash leaves the user's rows behind. */
  static async temporary(
    file: string,
    fill: (write: (bytes: Uint8Array) => void) => void | Promise<void>,
  ): Promise<InputFile> {
    const path = join(tmpdir(), `sepal-${randomUUID()}`);
    const descriptor = onScratchDisk(file, () => openSync(path, 'wx+', 0o600));
    try {
      onScratchDisk(file, () => unlinkSync(path));
      await fill((bytes) => onScratchDisk(file, () => writeFileSync(descriptor, bytes)));
      return new InputFile(descriptor, file);
    } catch (error) {
      closeSync(descriptor);
      throw error;
    }
  }

  get size(): number {
    return this.stats.size;
  }

  /** Each chunk is overwritten by the next. */
  *chunks(
    progress: OnProgress,
    { start = 0, size = this.stats.size, chunkBytes = CHUNK_BYTES } = {},
  ): Generator<Buffer> {
    const buffer = Buffer.allocUnsafe(Math.min(chunkBytes, size));
    for (let done = 0; done < size;) {
      progress(done / size);
      const length = this.read(buffer.subarray(0, size - done), start + done);
      if (length === 0) return;
      done += length;
      yield buffer.subarray(0, length);
    }
  }

  chunksFrom(start: number, progress: OnProgress): Generator<Buffer> {
    return this.chunks(progress, { start, size: Math.max(0, this.size - start) });
  }

  survey(progress: OnProgress): Survey {
    return (this.surveyed ??= surveyBytes(this.chunks(progress)));
  }

  /** Passes over a file that was being written would not agree with each other, or with the hash. */
  checkUnchanged(): void {
    const now = fstatSync(this.descriptor);
    if (now.size === this.stats.size && now.mtimeMs === this.stats.mtimeMs) return;
    throw new Problem('file-changed', `${this.file} changed while it was being read. Open it again.`);
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private read(buffer: Buffer, position: number): number {
    try {
      return readSync(this.descriptor, buffer, 0, buffer.length, position);
    } catch (error) {
      throw explainFailure(error, this.file);
    }
  }
}
