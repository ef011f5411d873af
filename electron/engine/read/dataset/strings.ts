import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import type { Reading } from '@shared/core/work/reading';

/** Decodes the strings of a binary file, in the encoding that the user chose or else the file declares. */
export class Strings {
  private hasGuessed = false;

  constructor(
    private readonly chosen: Reading['encoding'],
    private readonly declared: string | undefined,
  ) {}

  /** Absent unless there is something to correct. */
  get reading(): Pick<Reading, 'encoding'> {
    const encoding = this.chosen ?? (this.hasGuessed ? 'windows-1252' : undefined);
    return encoding ? { encoding } : {};
  }

  /** A field ends at its first zero byte, and may be padded with spaces. */
  decode(field: Buffer): string {
    const end = field.indexOf(0);
    const bytes = end < 0 ? field : field.subarray(0, end);
    if (isAscii(bytes)) return bytes.toString('latin1').trimEnd();
    const known = this.chosen ?? this.declared;
    if (known && iconv.encodingExists(known)) return iconv.decode(bytes, known).trimEnd();
    if (isUtf8(bytes)) return bytes.toString().trimEnd();
    this.hasGuessed = true;
    return iconv.decode(bytes, 'windows-1252').trimEnd();
  }
}
