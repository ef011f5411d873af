import { Problem } from '@shared/core/problem';
import type { OnProgress } from '@shared/core/progress';
import { InputFile } from '../read/input-file';
import { Zip, type ZipFault } from '../read/zip';
import { Flaw, insist, notAProject } from './refusals';

const SIGNATURE = 'PK';

function refusal(fault: ZipFault, file: string): Error {
  switch (fault.kind) {
    case 'crowded':
    case 'encrypted':
      return notAProject(file);
    case 'swollen':
      return new Problem(
        'unpacks-too-large',
        `${file} unpacks to far more than a project of its size can. It is damaged, or not a real project.`,
      );
    case 'unlisted':
      return new Flaw('it is cut short, as by an unfinished copy or download');
    case 'escaping':
      return new Flaw('it names a file outside itself');
    case 'missing':
      return new Flaw(`its ${fault.name} is missing`);
    case 'overlong':
      return new Flaw('it unpacks to more than it declares');
    case 'corrupt':
      return new Flaw('its contents do not match their checksum');
  }
}

/** A project's zip archive, with one measure of progress over all its entries. */
export class ZipReader {
  private bytesRead = 0;

  private constructor(
    private readonly zip: Zip,
    private readonly report: (bytesRead: number) => void,
  ) {}

  static async using<T>(
    path: string,
    file: string,
    progress: OnProgress,
    use: (zip: ZipReader) => T | Promise<T>,
  ): Promise<T> {
    const input = new InputFile(path, file, Infinity);
    try {
      insist(input.size > 0, 'it is empty');
      const [start] = input.chunks(() => {}, { size: SIGNATURE.length });
      if (!SIGNATURE.startsWith(start.toString('latin1'))) throw notAProject(file);
      const zip = await Zip.open(input, (fault) => refusal(fault, file));
      const total = zip.unpackedSize;
      return await use(new ZipReader(zip, (bytes) => progress(bytes / total)));
    } finally {
      input.close();
    }
  }

  readonly poll = (): void => this.report(this.bytesRead);

  has(name: string): boolean {
    return this.zip.has(name);
  }

  sizeOf(name: string): number {
    return this.zip.sizeOf(name);
  }

  /** A chunk may be overwritten by the next. */
  *chunks(name: string): Generator<Uint8Array> {
    for (const chunk of this.zip.chunks(name, this.poll)) {
      this.bytesRead += chunk.length;
      yield chunk;
    }
    this.poll();
  }

  whole(name: string, mostBytes: number): Uint8Array {
    insist(this.sizeOf(name) <= mostBytes, `its ${name} is far too large`);
    return Buffer.concat(Array.from(this.chunks(name), (chunk) => Buffer.from(chunk)));
  }
}
