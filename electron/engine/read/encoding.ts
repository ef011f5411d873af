import { isAscii } from 'node:buffer';
import iconv from 'iconv-lite';
import { Problem } from '@shared/core/problem';
import type { OnProgress } from '@shared/core/progress';
import { ENCODINGS, type Encoding } from '@shared/core/work/reading';
import type { ReadContext } from '@shared/table/source';
import type { InputFile } from './input-file';
import type { Meter } from './meter';

/** Two, because a chunk may end inside its only accented letter. */
const SAMPLE_CHUNKS = 2;
/** The detector takes a region as a web domain. Without a Western one, it reads "crème" as "crčme". */
const REGION = 'fr';
const BYTE_ORDER_MARKS = [
  ['utf-8', 'efbbbf'],
  ['utf-16le', 'fffe'],
  ['utf-16be', 'feff'],
] as const;
/** Letters, and bytes beyond ASCII, each with the next if that could be a character's second byte. */
const WORD = /(?:[A-Za-z]|[\x80-\xff][0-9@-~]?)+/g;

export interface DecodedFile {
  encoding: Encoding;
  /** The text as UTF-8, without a byte order mark. A chunk may be overwritten by the next. */
  chunks(progress: OnProgress): Iterable<Buffer>;
}

/** Plain ASCII reads the same under every choice, so the sample starts at the first chunk that is not. */
function sampleOf(chunks: Iterable<Buffer>): { bytes: Buffer; isCut: boolean } {
  const kept: Buffer[] = [];
  for (const chunk of chunks) {
    if (kept.length === SAMPLE_CHUNKS) return { bytes: Buffer.concat(kept), isCut: true };
    if (kept.length > 0 || !isAscii(chunk) || chunk.includes(0)) kept.push(Buffer.from(chunk));
  }
  return { bytes: Buffer.concat(kept), isCut: false };
}

/** Text has next to no control characters. `leastAscii` is the share that separators and digits must reach. */
function isText(units: Uint8Array | Uint16Array, leastAscii: number): boolean {
  let [controls, ascii] = [0, 0];
  for (const unit of units) {
    if (unit < 0x09 || (unit > 0x0d && unit < 0x1a)) controls++;
    else if (unit < 0x80) ascii++;
  }
  return controls <= units.length / 100 && ascii >= leastAscii * units.length;
}

/** What a byte order mark declares, or UTF-16 without one. The detector is for neither. */
function unicodeForm(bytes: Buffer): Encoding | undefined {
  const marked = BYTE_ORDER_MARKS.find(([, mark]) => bytes.toString('hex', 0, 3).startsWith(mark));
  if (marked || !bytes.includes(0)) return marked?.[0];
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return (['utf-16le', 'utf-16be'] as const).find((form) => {
    const unitAt = (_: unknown, at: number): number => view.getUint16(2 * at, form === 'utf-16le');
    return isText(Uint16Array.from({ length: bytes.length >> 1 }, unitAt), 0.2);
  });
}

/**
 * The words beyond ASCII, each once: a label that fills a column is no more evidence than one of its cells.
 * Nor are "µg", "µm" and "µl" more than one "µ", though together they would pass for Chinese.
 */
function distinctWords(bytes: Buffer): Buffer {
  const words = new Map<string, string>();
  for (const word of new Set(bytes.toString('latin1').match(WORD))) {
    const beyond = word.replace(/[ -~]/g, '');
    const key = beyond.length === 1 ? beyond : word;
    if (beyond && !words.has(key)) words.set(key, word);
  }
  return Buffer.from([...words.values()].join(' '), 'latin1');
}

async function detectEncoding(chunks: Iterable<Buffer>, file: string): Promise<Encoding> {
  const { bytes, isCut } = sampleOf(chunks);
  if (bytes.length === 0) return 'utf-8';
  const form = unicodeForm(bytes);
  if (form) return form;
  if (!isText(bytes, 0))
    throw new Problem(
      'binary-file',
      `${file} is not a text file or a workbook. Save the table as CSV first.`,
    );
  const { EncodingDetector } = await import('chardetng-wasm/dist/chardetng_wasm.js');
  const detector = EncodingDetector.new();
  detector.feed(distinctWords(bytes), !isCut);
  const name = detector.guess(REGION, true).toLowerCase();
  detector.free();
  const encoding = ENCODINGS.find((known) => known === name);
  if (!encoding) throw new Error(`The detector named the unknown encoding ${name}`);
  return encoding;
}

/** Rows are split only after decoding, since a character's second byte may equal a bar or a backslash. */
export async function decodeFile(input: InputFile, meter: Meter, context: ReadContext): Promise<DecodedFile> {
  const encoding =
    context.options.encoding ?? (await detectEncoding(input.chunks(meter.glance), context.file));
  return {
    encoding,
    *chunks(progress) {
      // The detector, like a browser, says GBK for its superset too.
      const decoder = iconv.getDecoder(encoding === 'gbk' ? 'gb18030' : encoding);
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
