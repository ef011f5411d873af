import { isAscii } from 'node:buffer';
import iconv from 'iconv-lite';
import { Problem } from '@shared/core/problem';
import type { Reading } from '@shared/core/work/reading';
import type { ReadContext } from '@shared/table/source';
import type { InputFile } from './input-file';
import type { Meter } from './meter';

type Encoding = NonNullable<Reading['encoding']>;

const CANDIDATES = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252'];
/** Two, because a chunk may end inside its only accented letter. */
const SAMPLE_CHUNKS = 2;
/** Without it in front, a header such as "BMI" passes for a picture's signature. Two bytes keep UTF-16 in step. */
const PADDING = Buffer.from('\n\n');

export interface DecodedFile {
  encoding: Encoding;
  /** The text as UTF-8, without a byte order mark. A chunk may be overwritten by the next. */
  chunks(progress: (share: number) => void): Iterable<Buffer>;
}

/** Plain ASCII reads the same under every choice, and would take the detector 30 s a gigabyte. */
function sampleOf(chunks: Iterable<Buffer>): Buffer {
  const kept: Buffer[] = [];
  for (const chunk of chunks) {
    if (kept.length > 0 || !isAscii(chunk) || chunk.includes(0)) kept.push(Buffer.from(chunk));
    if (kept.length === SAMPLE_CHUNKS) break;
  }
  return Buffer.concat(kept[0]?.[0] < 0x80 ? [PADDING, ...kept] : kept);
}

async function detectEncoding(sample: Buffer, file: string): Promise<Encoding> {
  if (sample.length === 0) return 'utf-8';
  const { chardet } = await import('jschardet');
  const { encoding } = chardet.detect(sample, {
    includeEncodings: CANDIDATES,
    maxBytes: sample.length,
    compatNames: false,
  });
  if (!encoding)
    throw new Problem(
      'binary-file',
      `${file} is not a text file or a workbook. Save the table as CSV first.`,
    );
  if (!encoding.startsWith('utf-16')) return encoding === 'cp1252' ? 'windows-1252' : 'utf-8';
  // To the detector, digits with their bytes swapped are Chinese. Only the right order gives line ends.
  return /[\r\n]/.test(iconv.decode(sample, 'utf-16be')) ? 'utf-16be' : 'utf-16le';
}

export async function decodeFile(input: InputFile, meter: Meter, context: ReadContext): Promise<DecodedFile> {
  const encoding =
    context.options.encoding ?? (await detectEncoding(sampleOf(input.chunks(meter.glance)), context.file));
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
