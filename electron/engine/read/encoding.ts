import { isAscii } from 'node:buffer';
import iconv from 'iconv-lite';
import { Problem } from '@shared/problem';
import type { Reading } from '@shared/table/reading';
import type { ReadContext } from '@shared/table/source';
import type { InputFile } from './input-file';
import type { Meter } from './meter';

type Encoding = NonNullable<Reading['encoding']>;

const CANDIDATES = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252'];

export interface DecodedFile {
  encoding: Encoding;
  /** The text as UTF-8, without a byte order mark. A chunk may be overwritten by the next. */
  chunks(progress: (share: number) => void): Iterable<Buffer>;
}

/** The detector's name for UTF-16 does not give the byte order, and the decoder needs it. */
function decoderName(detected: string, firstByte: number): Encoding {
  if (detected.startsWith('utf-16')) return firstByte === 0xfe || firstByte === 0 ? 'utf-16be' : 'utf-16le';
  return detected.startsWith('utf-8') ? 'utf-8' : 'windows-1252';
}

async function detectEncoding(chunks: Iterable<Buffer>, file: string): Promise<Encoding> {
  for (const chunk of chunks) {
    // Plain ASCII reads the same under every choice, and would take the detector 30 s a gigabyte.
    if (isAscii(chunk) && !chunk.includes(0)) continue;
    // From the pair of bytes where ASCII ends, or a header such as "BMI" would pass for a picture's signature.
    const sample = chunk.subarray(chunk.findIndex((byte) => byte === 0 || byte >= 0x80) & ~1);
    const { chardet } = await import('jschardet');
    const { encoding } = chardet.detect(sample, { includeEncodings: CANDIDATES, maxBytes: sample.length });
    if (encoding) return decoderName(encoding.toLowerCase(), chunk[0]);
    throw new Problem(
      'binary-file',
      `${file} is not a text file or a workbook. Save the table as CSV first.`,
    );
  }
  return 'utf-8';
}

export async function decodeFile(input: InputFile, meter: Meter, context: ReadContext): Promise<DecodedFile> {
  const encoding =
    context.options.encoding ?? (await detectEncoding(input.chunks(meter.glance), context.file));
  return {
    encoding,
    *chunks(progress) {
      const decoder = iconv.getDecoder(encoding);
      const keepsAscii = !encoding.startsWith('utf-16');
      let betweenCharacters = true;
      for (const chunk of input.chunks(progress)) {
        // ASCII is UTF-8 already, and decoding it would be a third of the time of reading.
        yield keepsAscii && betweenCharacters && isAscii(chunk) ? chunk : Buffer.from(decoder.write(chunk));
        betweenCharacters = chunk[chunk.length - 1] < 0x80;
      }
      yield Buffer.from(decoder.end() ?? '');
    },
  };
}
