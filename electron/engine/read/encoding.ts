import { isAscii } from 'node:buffer';
import { Problem } from '@shared/problem';
import type { Reading } from '@shared/table/reading';

type Encoding = NonNullable<Reading['encoding']>;

const CANDIDATES = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252'];
const HEAD_BYTES = 1 << 12;
const SAMPLE_BYTES = 1 << 16;

/** The detector takes the byte order that gives more letters, and digits read backwards are Chinese ones. */
function withoutDigits(head: Buffer): Buffer {
  return Buffer.from(head.toString('latin1').replace(/[!-@]/g, 'x'), 'latin1');
}

/**
 * The bytes worth showing to the detector: a head that is rich in zero bytes, or else the text from the first
 * byte beyond ASCII, however late. Empty for ASCII, which reads the same under every choice.
 */
function sampleBytes(chunks: Iterable<Buffer>): Buffer {
  let sample: Buffer | undefined;
  let isFirst = true;
  for (const chunk of chunks) {
    const head = chunk.subarray(0, isFirst ? HEAD_BYTES : 0);
    if (50 * head.filter((byte) => byte === 0).length > head.length) return withoutDigits(head);
    isFirst = false;
    if (sample) {
      sample = Buffer.concat([sample, chunk]);
    } else if (!isAscii(chunk)) {
      const start = Math.max(0, chunk.findIndex((byte) => byte >= 0x80) - HEAD_BYTES);
      // The line break keeps a header such as "BMI" from passing for the signature of a picture.
      sample = Buffer.concat([Buffer.from('\n'), chunk.subarray(start)]);
    }
    if (sample && sample.length > SAMPLE_BYTES) break;
  }
  return sample ?? Buffer.alloc(0);
}

export async function detectEncoding(chunks: Iterable<Buffer>, file: string): Promise<Encoding> {
  const sample = sampleBytes(chunks);
  if (sample.length === 0) return 'utf-8';
  // Loaded on demand: it takes as long as reading 100,000 rows.
  const { chardet } = await import('jschardet');
  const { encoding } = chardet.detect(sample, { includeEncodings: CANDIDATES, maxBytes: SAMPLE_BYTES });
  switch (encoding?.toLowerCase()) {
    case undefined:
      throw new Problem(
        'binary-file',
        `${file} is not a text file. If it is a workbook, save it as CSV first.`,
      );
    case 'utf-16':
      return sample[0] === 0xfe ? 'utf-16be' : 'utf-16le';
    case 'utf-16-le':
      return 'utf-16le';
    case 'utf-16-be':
      return 'utf-16be';
    case 'utf-8':
    case 'utf-8-sig':
      return 'utf-8';
    default:
      return 'windows-1252';
  }
}

export type Transcoder = (chunks: Iterable<Buffer>) => Iterable<Buffer>;

function* withoutByteOrderMark(chunks: Iterable<Buffer>): Generator<Buffer> {
  let isFirst = true;
  for (const chunk of chunks) {
    yield isFirst && chunk.toString('utf8', 0, 3) === '\ufeff' ? chunk.subarray(3) : chunk;
    isFirst = false;
  }
}

/** Turns a file's chunks into UTF-8, the only encoding that the scanner knows. */
export async function transcoderFor(encoding: Encoding): Promise<Transcoder> {
  if (encoding === 'utf-8') return withoutByteOrderMark;
  const { default: iconv } = await import('iconv-lite');
  return function* (chunks) {
    const decoder = iconv.getDecoder(encoding);
    for (const chunk of chunks) yield Buffer.from(decoder.write(chunk));
    yield Buffer.from(decoder.end() ?? '');
  };
}
