import { ByteReader } from '../dataset/byte-reader';
import type { Value } from '../dataset/dataset';
import type { Strings } from '../dataset/strings';
import { damagedFile, megabytes, tooLargeForFormat } from '../refusals';
import type { Header } from './header';

/** What follows the rows is held in memory. docs/files.md states the limit. */
const MOST_BYTES = 200_000_000;

export interface Trailer {
  /** By "variable,row". */
  longStrings: Map<string, string>;
  labelSets: Map<string, Map<Value, string>>;
}

/** After the set's length, which its own counts repeat. */
function readLabelSet(
  reader: ByteReader,
  { nameBytes }: Header,
  strings: Strings,
): [string, Map<Value, string>] {
  reader.int32();
  const name = strings.decode(reader.bytes(nameBytes));
  reader.bytes(3);
  const [count, textBytes] = [reader.int32(), reader.int32()];
  const [offsets, codes] = [0, 1].map(() => reader.list(count, () => reader.int32()));
  const text = reader.bytes(textBytes);
  const label = (at: number): string => strings.decode(text.subarray(offsets[at], offsets[at] + 32_000));
  return [name, new Map(codes.map((code, at) => [code, label(at)]))];
}

/** The long strings and value labels, which follow the rows. */
export function readTrailer(reader: ByteReader, header: Header, strings: Strings): Trailer {
  const trailer: Trailer = { longStrings: new Map(), labelSets: new Map() };
  const checkSize = (): void => {
    if (reader.taken > MOST_BYTES)
      throw tooLargeForFormat(reader.file, 'Stata’s long strings and labels', megabytes(MOST_BYTES));
  };
  const addLabelSet = (): void => {
    trailer.labelSets.set(...readLabelSet(reader, header, strings));
    checkSize();
  };
  if (header.release < 117) {
    while (!reader.isAtEnd()) addLabelSet();
    return trailer;
  }
  reader.expect('</data><strls>');
  while (reader.ascii(3) === 'GSO') {
    const key = `${reader.unsigned(4)},${reader.unsigned(header.release === 117 ? 4 : 8)}`;
    reader.bytes(1);
    trailer.longStrings.set(key, strings.decode(reader.bytes(reader.int32())));
    checkSize();
  }
  reader.expect('trls><value_labels>');
  while (reader.ascii(5) === '<lbl>') {
    addLabelSet();
    reader.expect('</lbl>');
  }
  reader.expect('ue_labels></stata_dta>');
  return trailer;
}

/** Follows a row's pointer, whose first bytes are a variable and the rest a row. Zero is the empty string. */
export function longStringReader(
  { release, isLittleEndian }: Header,
  longStrings: Trailer['longStrings'],
  file: string,
): (pointer: Buffer) => string {
  // In format 119 Stata gives the variable three bytes, and R's haven two. The first pointer shows which.
  let widths = { 117: [4], 118: [2] }[release] ?? [3, 2];
  return (pointer) => {
    if (pointer.every((byte) => byte === 0)) return '';
    for (const width of widths) {
      const reader = new ByteReader([pointer], file, isLittleEndian);
      const text = longStrings.get(`${reader.unsigned(width)},${reader.unsigned(8 - width)}`);
      if (text === undefined) continue;
      widths = [width];
      return text;
    }
    throw damagedFile(file);
  };
}
