import type { InputFile } from './input-file';
import type { Meter } from './meter';
import { unreadFormat } from './refusals';
import type { Zip } from './zip';

/* eslint-disable no-control-regex -- signatures are bytes. */

const HEAD_BYTES = 4096;

/** How each format starts, with its bytes as Latin-1. A text signature is long enough to be no column's name. */
const READ = [
  ['office', /^PK\x03\x04.{26}(?:\[Content_Types]|_rels\/|xl\/|docProps\/)/s],
  ['zip', /^PK(?:\x03\x04|\x05\x06)/],
  ['gzip', /^\x1f\x8b\x08/],
  ['xls', /^(?:\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1|\x09[\0\x02\x04\x08][\x04-\x10]\0..[\x05\x10]\0)/s],
  ['sav', /^\$FL[23](?:@\(#\)|.{60}\0{0,3}[\x02\x03]\0)/s],
  ['dta', /^(?:<stata_dta>|[q-s][\x01\x02]\x01)/],
  ['parquet', /^PAR1[\x15\x19\x26\x29]/],
] as const;
const READ_AS_TEXT = [
  ['xls', /^<\?xml.*<(?:\w+:)?Workbook\b[^>]*urn:schemas-microsoft-com:office:spreadsheet/s],
  ['html', /^(?:<(?:\?xml|!--)[^>]*>\s*)*<(?:!doctype html|html|head|meta|body|style|table|div)[\s>]/i],
] as const;

export type Signature = (typeof READ | typeof READ_AS_TEXT)[number][0];

const AS_CSV = 'Save the table as CSV.';
const AS_WORKBOOK = 'Save it as .xlsx or CSV.';
const UNPACK = 'Unpack it, and open the table inside.';
const COPY = 'Copy its table and paste it into Sepal, or save the table as CSV.';
const FROM_SAS = 'In SAS, save the table as CSV with PROC EXPORT.';
const FROM_R = 'In R, save the table as CSV with write.csv().';

type Unread<Sign> = [sign: Sign, what: string, advice: string];

const UNREAD: Unread<RegExp>[] = [
  [/^\0{12}\xc2\xea\x81[\x60\x63]/, 'a SAS file', FROM_SAS],
  [/^(?:HEADER RECORD\*{7}LIB|\*\*COMPRESSED\*\*)/, 'a SAS transport file', FROM_SAS],
  [/^(?:RD[ABX][23]\n|[BX]\n\0\0\0[\x02\x03])/, 'an R data file', FROM_R],
  [/^.{4}Standard (?:Jet|ACE) DB/s, 'an Access database', 'In Access, export the table as .xlsx or CSV.'],
  [/^SQLite format 3\0/, 'an SQLite database', 'Export the table as CSV.'],
  [/^.{40}ASCII SPSS PORT FILE/s, 'an SPSS portable file', 'In SPSS, save it as .sav.'],
  [/^.{8}ENCRYPTEDSAV/s, 'an SPSS file with a password', 'Save a copy without one.'],
  [/^[f-p][\x01\x02]\x01/, 'a file of Stata 7 or older', 'Save it again in a newer Stata, or as CSV.'],
  [/^PARE[\0-\x08\x15]|^PARE.{2}\0\0/s, 'an encrypted Parquet file', 'Save a copy that is not encrypted.'],
  [/^(?:ARROW1|FEA1)\0/, 'an Arrow or Feather file', 'Save the table as Parquet or CSV.'],
  [/^MATLAB \d\.\d MAT-file/, 'a MATLAB file', 'In MATLAB, save the table as CSV with writetable().'],
  [/^\x89HDF\r\n/, 'an HDF5 file', AS_CSV],
  [/^\x93NUMPY/, 'a NumPy array', AS_CSV],
  [/^\x80[\x04\x05]\x95/, 'a Python pickle', 'Save the table as Parquet or CSV.'],
  [/^[\x03\x30\x83].[\x01-\x0c][\x01-\x1f].{8}\0\0/s, 'a dBase table', AS_WORKBOOK],
  [/^%PDF-\d/, 'a PDF document', COPY],
  [/^\{\\rtf\d/, 'a text document', COPY],
  [/^MIME-Version: /, 'a web archive', 'Open it in a spreadsheet, and save it as .xlsx or CSV.'],
  [/^7z\xbc\xaf\x27\x1c/, 'a 7-Zip archive', UNPACK],
  [/^Rar!\x1a\x07/, 'a RAR archive', UNPACK],
  [/^BZh\d1AY&SY/, 'packed with bzip2', `${UNPACK} If it is R data, save the table as CSV in R.`],
  [/^\xfd7zXZ\0/, 'packed with xz', `${UNPACK} If it is R data, save the table as CSV in R.`],
  [/^\x28\xb5\x2f\xfd/, 'packed with Zstandard', UNPACK],
  [/^.{257}ustar[\0 ]/s, 'a tar archive', UNPACK],
];
const UNREAD_TEXT: Unread<RegExp>[] = [
  [/^(?:\[\s*)?\{\s*"(?:[^"\\\n]|\\.)*"\s*:|^\[\s*\[\s*["\d-]/, 'a JSON file', AS_CSV],
  [/^<\?xml\s/, 'an XML file', 'Open it in a spreadsheet, and save it as .xlsx or CSV.'],
];
/** Documents that are zip archives, each known by one of its parts. */
const UNREAD_ZIPS: Unread<string>[] = [
  ['Index/Document.iwa', 'a document of Apple’s Numbers or Pages', 'In Numbers, export it to Excel or CSV.'],
  ['xl/workbook.bin', 'a binary Excel workbook (.xlsb)', AS_WORKBOOK],
  ['word/document.xml', 'a Word document', COPY],
  ['ppt/presentation.xml', 'a PowerPoint presentation', COPY],
];

/** The format that a file's start shows, or none for plain text. One that Sepal does not read is named. */
export function signatureOf(input: InputFile, meter: Meter, file: string): Signature | undefined {
  const [head = Buffer.alloc(0)] = input.chunks(meter.glance, { size: HEAD_BYTES });
  const bytes = head.toString('latin1');
  // Without its zero bytes, markup in UTF-16 looks as it does in any other encoding.
  const text = bytes.replaceAll('\0', '').replace(/^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*/, '');
  const read = READ.find(([, sign]) => sign.test(bytes)) ?? READ_AS_TEXT.find(([, sign]) => sign.test(text));
  if (read) return read[0];
  const unread = UNREAD.find(([sign]) => sign.test(bytes)) ?? UNREAD_TEXT.find(([sign]) => sign.test(text));
  if (unread) throw unreadFormat(file, unread[1], unread[2]);
  return undefined;
}

/** The kind of workbook that a zip archive is, or none if it only packs files. */
export function workbookIn(zip: Zip, file: string): 'xlsx' | 'ods' | undefined {
  const unread = UNREAD_ZIPS.find(([part]) => zip.has(part));
  if (unread) throw unreadFormat(file, unread[1], unread[2]);
  if (zip.has('_rels/.rels') || zip.has('[Content_Types].xml')) return 'xlsx';
  return zip.has('content.xml') && zip.has('META-INF/manifest.xml') ? 'ods' : undefined;
}
