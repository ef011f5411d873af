import { sum } from 'd3-array';
import type { OnProgress } from '@shared/core/progress';
import type { ReadContext } from '@shared/table/source';
import { MS_PER_DAY } from '@shared/table/table';
import { ByteReader, viewOf } from '../dataset/byte-reader';
import { type Dataset, fromSingle, type Value, type Variable } from '../dataset/dataset';
import { Strings } from '../dataset/strings';
import type { InputFile } from '../input-file';
import type { Meter } from '../meter';
import { NUMBER_BYTES, readHeader, type StorageType } from './header';
import { longStringReader, readTrailer } from './trailer';

const DAYS_TO_1970 = 3653;
/** From these up, a number is one of the missing values ., .a, … .z. */
const FIRST_MISSING = { byte: 101, int: 32_741, long: 2_147_483_621, float: 2 ** 127, double: 2 ** 1023 };
const GETTERS = {
  byte: 'getInt8',
  int: 'getInt16',
  long: 'getInt32',
  float: 'getFloat32',
  double: 'getFloat64',
} as const;

const monthStart = (months: number): number => Date.UTC(1960, months) / MS_PER_DAY;
const fromMilliseconds = (ms: number): number => ms / MS_PER_DAY - DAYS_TO_1970;

/** By the letter after %t, what a count since 1960 is in days since 1970. A period is its first day. */
const TO_DAYS: Partial<Record<string, (count: number) => number>> = {
  c: fromMilliseconds,
  C: fromMilliseconds,
  d: (days) => days - DAYS_TO_1970,
  w: (weeks) => monthStart(12 * Math.floor(weeks / 52)) + 7 * (weeks - 52 * Math.floor(weeks / 52)),
  m: monthStart,
  q: (quarters) => monthStart(3 * quarters),
  h: (halves) => monthStart(6 * halves),
};

function bytesOf(type: StorageType): number {
  if (typeof type === 'number') return type;
  return type === 'strL' ? 8 : NUMBER_BYTES[type];
}

export function readStata(input: InputFile, meter: Meter, { file, options }: ReadContext): Dataset {
  const start = new ByteReader(input.chunks(meter.glance), file);
  const header = readHeader(start);
  const { release, types, rowCount, dataStart, isLittleEndian } = header;
  const readerAt = (position: number, progress: OnProgress): ByteReader =>
    new ByteReader(input.chunksFrom(position, progress), file, isLittleEndian);
  const rowBytes = sum(types, bytesOf);
  const dataEnd = dataStart + rowCount * rowBytes;
  start.insist(dataEnd <= input.size);
  const strings = new Strings(options.encoding, release > 117 ? 'utf-8' : undefined);
  const { longStrings, labelSets } = readTrailer(readerAt(dataEnd, meter.glance), header, strings);
  const toDays = header.formats.map(
    (format) => TO_DAYS[/^%-?(?:t|(?=d))(.)/.exec(String(format))?.[1] ?? ''],
  );
  const longString = longStringReader(header, longStrings, file);

  function readRow(row: Buffer): Value[] {
    const view = viewOf(row);
    let end = 0;
    return types.map((type, column) => {
      const at = end;
      end += bytesOf(type);
      if (type === 'strL') return longString(row.subarray(at, end));
      if (typeof type === 'number') return strings.decode(row.subarray(at, end));
      const stored = view[GETTERS[type]](at, isLittleEndian);
      if (!(stored < FIRST_MISSING[type])) return null;
      return toDays[column]?.(stored) ?? (type === 'float' ? fromSingle(stored) : stored);
    });
  }

  return {
    variables: types.map((type, column): Variable => {
      const numberType = toDays[column] ? 'date' : 'number';
      return {
        name: strings.decode(header.names[column]),
        description: strings.decode(header.descriptions[column]),
        type: typeof type === 'number' || type === 'strL' ? 'string' : numberType,
        valueLabels: labelSets.get(strings.decode(header.labelSets[column])),
      };
    }),
    rowCount,
    *rows(progress) {
      const reader = readerAt(dataStart, progress);
      for (let row = 0; row < rowCount; row++) yield readRow(reader.bytes(rowBytes));
    },
    warnings: [],
    reading: () => ({ format: 'dta', ...strings.reading }),
  };
}
