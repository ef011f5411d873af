/** What comes before a Stata file's rows, as Stata's "help dta" has it for formats 113 to 119. */

import type { ByteReader } from '../dataset/byte-reader';
import { unreadFormat } from '../refusals';

export const NUMBER_BYTES = { byte: 1, int: 2, long: 4, float: 4, double: 8 };
const NUMBER_TYPES = ['byte', 'int', 'long', 'float', 'double'] as const;
const LONG_STRING = 32_768;

/** A number is the width of a string. A `strL` points to a string that is stored after the rows. */
export type StorageType = keyof typeof NUMBER_BYTES | 'strL' | number;

export interface Header {
  release: number;
  isLittleEndian: boolean;
  rowCount: number;
  /** Of the name of a variable, or of a set of value labels. */
  nameBytes: number;
  types: StorageType[];
  names: Buffer[];
  formats: Buffer[];
  labelSets: Buffer[];
  descriptions: Buffer[];
  dataStart: number;
}

/** Stata 8 to 12. */
function readUntagged(reader: ByteReader, release: number): Header {
  const isLittleEndian = (reader.isLittleEndian = reader.bytes(3)[0] === 2);
  const [count, rowCount] = [reader.unsigned(2), reader.unsigned(4)];
  const fields = (bytes: number): Buffer[] => reader.list(count, () => reader.bytes(bytes));
  reader.bytes(81 + 18);
  const types = [...reader.bytes(count)].map((code) => (code > 250 ? NUMBER_TYPES[code - 251] : code));
  const names = fields(33);
  reader.bytes(2 * (count + 1));
  const [formats, labelSets, descriptions] = [release === 113 ? 12 : 49, 33, 81].map(fields);
  while (reader.unsigned(1) !== 0) reader.bytes(reader.int32());
  reader.int32();
  const columns = { types, names, formats, labelSets, descriptions };
  return { release, isLittleEndian, rowCount, nameBytes: 33, ...columns, dataStart: reader.taken };
}

/** Stata 13 and later. */
function readTagged(reader: ByteReader): Header {
  const tagged = <T>(tag: string, read: () => T): T => {
    reader.expect(`<${tag}>`);
    const value = read();
    reader.expect(`</${tag}>`);
    return value;
  };
  reader.expect('stata_dta><header>');
  const release = Number(tagged('release', () => reader.ascii(3)));
  if (release > 119)
    throw unreadFormat(reader.file, `in Stata’s format ${release}`, 'Save it with saveold, or as CSV.');
  reader.insist(release >= 117);
  const isUnicode = release > 117;
  const countBytes = release === 119 ? 4 : 2;
  const nameBytes = isUnicode ? 129 : 33;
  const isLittleEndian = (reader.isLittleEndian = tagged('byteorder', () => reader.ascii(3)) === 'LSF');
  const count = tagged('K', () => reader.unsigned(countBytes));
  const rowCount = tagged('N', () => reader.unsigned(isUnicode ? 8 : 4));
  const fields = (tag: string, bytes: number): Buffer[] =>
    tagged(tag, () => reader.list(count, () => reader.bytes(bytes)));
  tagged('label', () => reader.bytes(reader.unsigned(isUnicode ? 2 : 1)));
  tagged('timestamp', () => reader.bytes(reader.unsigned(1)));
  reader.expect('</header>');
  tagged('map', () => reader.bytes(14 * 8));
  const codes = tagged('variable_types', () => reader.list(count, () => reader.unsigned(2)));
  const types = codes.map((code): StorageType => {
    if (code <= 2045) return code;
    if (code === LONG_STRING) return 'strL';
    reader.insist(code >= 65_526 && code <= 65_530);
    return NUMBER_TYPES[65_530 - code];
  });
  const names = fields('varnames', nameBytes);
  tagged('sortlist', () => reader.bytes(countBytes * (count + 1)));
  const formats = fields('formats', isUnicode ? 57 : 49);
  const labelSets = fields('value_label_names', nameBytes);
  const descriptions = fields('variable_labels', isUnicode ? 321 : 81);
  reader.expect('<characteristics>');
  while (reader.ascii(4) === '<ch>') {
    reader.bytes(reader.int32());
    reader.expect('</ch>');
  }
  reader.expect('aracteristics><data>');
  const columns = { types, names, formats, labelSets, descriptions };
  return { release, isLittleEndian, rowCount, nameBytes, ...columns, dataStart: reader.taken };
}

export function readHeader(reader: ByteReader): Header {
  const first = reader.ascii(1);
  const header = first === '<' ? readTagged(reader) : readUntagged(reader, first.charCodeAt(0));
  reader.insist(header.types.length > 0 && !header.types.includes(0));
  return header;
}
