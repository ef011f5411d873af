import { formatCount } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import type { OnProgress } from '@shared/core/progress';
import type { InputFile } from '../input-file';
import { passwordProtected } from '../refusals';
import { Zip, type ZipFault } from '../zip';

/** Of one sheet, or of the workbook's texts: about 12 million cells. docs/files.md states it. */
const PART_BYTES = 500_000_000;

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

export function workbookRefusal(fault: ZipFault, file: string): Problem {
  const swollen = (how: string): Problem =>
    new Problem('unpacks-too-large', `${file} unpacks ${how}. It is damaged, or not a real workbook.`);
  switch (fault.kind) {
    case 'crowded':
      return notAWorkbook(file);
    case 'encrypted':
      return passwordProtected(file);
    case 'swollen':
      return swollen(`to ${formatCount(fault.bytes / 1e6)} MB, far more than a workbook of its size can`);
    case 'overlong':
      return swollen('to more than it declares');
    default:
      return damaged(file);
  }
}

/** A workbook's zip archive. */
export class Archive {
  private constructor(
    private readonly zip: Zip,
    readonly file: string,
  ) {}

  static async open(input: InputFile, file: string): Promise<Archive> {
    return new Archive(await Zip.open(input, (fault) => workbookRefusal(fault, file)), file);
  }

  has(part: string): boolean {
    return this.zip.has(part);
  }

  unpack(part: string, progress: OnProgress): Iterable<Uint8Array> {
    const bytes = this.zip.sizeOf(part);
    if (bytes <= PART_BYTES) return this.zip.chunks(part, progress);
    throw new Problem(
      'workbook-too-large',
      `${this.file} holds a sheet of ${formatCount(bytes / 1e6)} MB when unpacked. Sepal reads up to ` +
        `${PART_BYTES / 1e6} MB, which is about 12 million cells. Save the sheet as CSV, which may be far larger.`,
    );
  }
}
