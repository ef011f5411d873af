import { Problem } from '@shared/core/problem';
import type { Reading } from '@shared/core/work/reading';
import type { ReadContext } from '@shared/table/source';
import { decodeFile } from '../encoding';
import { InputFile } from '../input-file';
import { runIsolated } from '../isolated';
import type { Meter } from '../meter';
import { megabytes, passwordProtected, tooLargeForFormat, unreadFormat } from '../refusals';
import type { Zip } from '../zip';

/** These are held whole in memory, at many times their size. docs/files.md states the limits. */
const FORMATS = {
  xls: { what: 'an .xls workbook', mostBytes: 30_000_000 },
  ods: { what: 'an .ods workbook, unpacked,', mostBytes: 150_000_000 },
  html: { what: 'a web page', mostBytes: 50_000_000 },
};

export type Spreadsheet = keyof typeof FORMATS;

/** The container of an .xls also serves Word, and an .xlsx with a password. The names of its streams tell which. */
const [WORKBOOK_STREAM, WORD_STREAM, ENCRYPTED_STREAM] = ['Workbook', 'WordDocument', 'EncryptedPackage'].map(
  (name) => Buffer.from(name, 'utf16le'),
);

export interface Converted {
  xlsx: InputFile;
  /** Of a web page. */
  encoding?: Reading['encoding'];
}

/** Rewrites a spreadsheet as a temporary .xlsx, so that one set of rules reads every sheet. */
export async function toXlsx(
  format: Spreadsheet,
  input: InputFile,
  meter: Meter,
  context: ReadContext,
  zip?: Zip,
): Promise<Converted> {
  const { file } = context;
  const { what, mostBytes } = FORMATS[format];
  const size = zip?.unpackedSize ?? input.size;
  if (size > mostBytes) throw tooLargeForFormat(file, what, megabytes(mostBytes));
  // SheetJS checks neither sizes nor checksums.
  zip?.verify(meter.glance);

  const page = format === 'html' ? await decodeFile(input, meter, context) : undefined;
  const bytes = Buffer.concat(
    Array.from((page ?? input).chunks(meter.glance), (chunk) => Buffer.from(chunk)),
  );
  if (format === 'xls' && bytes.includes(ENCRYPTED_STREAM)) throw passwordProtected(file);
  if (format === 'xls' && bytes.includes(WORD_STREAM) && !bytes.includes(WORKBOOK_STREAM))
    throw unreadFormat(file, 'a Word document', 'Copy its table and paste it into Sepal.');
  const script = new URL('./spreadsheet-worker.js', import.meta.url);
  const order = { format, bytes };
  const xlsx = await runIsolated<Uint8Array | null>({ script, order, bytes: size }, meter.survey, file);
  if (!xlsx) {
    const advice = page
      ? 'is a web page with no table in it. If Excel or a browser shows one, save it from there as .xlsx or CSV.'
      : 'is a document with no sheet in it. Save the table as .xlsx or CSV.';
    throw new Problem('no-table-inside', `${file} ${advice}`);
  }
  return { xlsx: await InputFile.temporary(file, (write) => write(xlsx)), encoding: page?.encoding };
}
