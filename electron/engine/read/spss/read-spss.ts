import { quote } from '@shared/core/format';
import { LIMITS } from '@shared/core/limits';
import type { Warning } from '@shared/core/problem';
import type { ReadContext } from '@shared/table/source';
import { SECONDS_PER_DAY } from '@shared/table/table';
import { ByteReader, viewOf } from '../dataset/byte-reader';
import type { Dataset, Value, Variable } from '../dataset/dataset';
import { Strings } from '../dataset/strings';
import type { InputFile } from '../input-file';
import type { Meter } from '../meter';
import { cases, SYSTEM_MISSING } from './cases';
import { type Dictionary, readDictionary, SLOT_BYTES, type VariableRecord } from './dictionary';

const EXTENSION = {
  machine: 3,
  longNames: 13,
  longWidths: 14,
  encoding: 20,
  longLabels: 21,
  longMissing: 22,
};
/** DATE, DATETIME, ADATE, JDATE, MOYR, QYR, WKYR, EDATE, SDATE and YMDHMS. */
const DATE_FORMATS = [20, 22, 23, 24, 28, 29, 30, 38, 39, 41];
/** Dates are seconds since 14 October 1582. */
const SECONDS_TO_1970 = 12_219_379_200;
/** A string of over 255 bytes is stored as one variable for each 252 of them. */
const SEGMENT_BYTES = 252;

interface SpssVariable extends Variable {
  record: VariableRecord;
  segments: VariableRecord[];
}

function declaredEncoding({ extensions, isLittleEndian }: Dictionary): string | undefined {
  const machine = extensions.get(EXTENSION.machine);
  const page = machine?.length === 32 ? viewOf(machine).getInt32(28, isLittleEndian) : 0;
  return extensions.get(EXTENSION.encoding)?.toString('latin1') ?? (page === 65001 ? 'utf-8' : `cp${page}`);
}

/** A list of SHORTNAME=value. Short names stay bytes, because they may be cut inside a character. */
function byShortName(list: Buffer | undefined): (record: VariableRecord) => Buffer | undefined {
  const pairs = (list?.toString('latin1') ?? '').split('\t').map((pair) => pair.split('='));
  const values = new Map(pairs.map(([name, value = '']) => [name, Buffer.from(value, 'latin1')]));
  return ({ shortName }) => values.get(shortName.toString('latin1').replace(/ +$/, ''));
}

function listVariables({ records, extensions }: Dictionary, strings: Strings): SpssVariable[] {
  const longName = byShortName(extensions.get(EXTENSION.longNames));
  const longWidth = byShortName(extensions.get(EXTENSION.longWidths));
  const variables: SpssVariable[] = [];
  for (let at = 0; at < records.length;) {
    const record = records[at];
    const count = Math.max(1, Math.ceil(parseInt(String(longWidth(record))) / SEGMENT_BYTES) || 1);
    const numberType = DATE_FORMATS.includes(record.formatType) ? 'date' : 'number';
    variables.push({
      name: strings.decode(longName(record) ?? record.shortName),
      description: record.label && strings.decode(record.label),
      type: record.width > 0 ? 'string' : numberType,
      record,
      segments: records.slice(at, (at += count)),
    });
  }
  return variables;
}

/** The labels and missing values of strings that are longer than a slot have records of their own. */
function addLongStrings(
  variables: SpssVariable[],
  dictionary: Dictionary,
  strings: Strings,
  file: string,
): void {
  const records = new Map(variables.map(({ name, record }) => [name, record]));
  const each = (subtype: number, read: (reader: ByteReader) => Partial<VariableRecord>): void => {
    const bytes = dictionary.extensions.get(subtype);
    const reader = new ByteReader(bytes ? [bytes] : [], file, dictionary.isLittleEndian);
    while (!reader.isAtEnd()) {
      const record = records.get(strings.decode(reader.bytes(reader.int32())));
      Object.assign(record?.width ? record : {}, read(reader));
    }
  };
  each(EXTENSION.longLabels, (reader) => {
    const text = (): Buffer => reader.bytes(reader.int32());
    reader.int32();
    return { valueLabels: reader.list(reader.int32(), () => [text(), text()]) };
  });
  each(EXTENSION.longMissing, (reader) => {
    const [count, length] = [reader.unsigned(1), reader.int32()];
    return { missing: reader.list(count, () => reader.bytes(length)) };
  });
}

/** Gives a variable's value in a row, with what the file declares missing as null. */
function valueReader(
  { type, record, segments }: SpssVariable,
  stored: (bytes: Buffer, at?: number) => Value,
): (row: Buffer) => Value {
  const missing = record.missing.map((bytes) => stored(bytes));
  if (type === 'string') {
    return (row) => {
      const pieces = segments.map(({ slot, width }) =>
        row.subarray(slot * SLOT_BYTES, slot * SLOT_BYTES + width),
      );
      const text = stored(pieces.length === 1 ? pieces[0] : Buffer.concat(pieces));
      return missing.includes(text) ? null : text;
    };
  }
  const [low, high] = record.hasRange ? missing.map(Number) : [NaN, NaN];
  return (row) => {
    const value = Number(stored(row, record.slot * SLOT_BYTES));
    const isDeclared = missing.includes(value) || (low <= value && value <= high);
    if (isDeclared || value === SYSTEM_MISSING || Number.isNaN(value)) return null;
    return type === 'date' ? (value - SECONDS_TO_1970) / SECONDS_PER_DAY : value;
  };
}

function weightWarnings(variables: SpssVariable[], { weightSlot }: Dictionary): Warning[] {
  const weight = variables.find(({ record }) => record.slot === weightSlot);
  if (!weight) return [];
  const message = `The file weights its rows by ${quote(weight.name)}. That is read as an ordinary column, and every row counts once.`;
  return [{ code: 'row-weights', message }];
}

export function readSpss(input: InputFile, meter: Meter, { file, options }: ReadContext): Dataset {
  const dictionary = readDictionary(new ByteReader(input.chunks(meter.glance), file));
  const strings = new Strings(options.encoding, declaredEncoding(dictionary));
  const variables = listVariables(dictionary, strings);
  addLongStrings(variables, dictionary, strings, file);
  const readers = variables.map((variable) => {
    const stored = (bytes: Buffer, at: number = 0): Value => {
      if (variable.type === 'string') return strings.decode(bytes);
      return dictionary.isLittleEndian ? bytes.readDoubleLE(at) : bytes.readDoubleBE(at);
    };
    const labels = variable.record.valueLabels;
    variable.valueLabels = new Map(labels.map(([value, label]) => [stored(value), strings.decode(label)]));
    return valueReader(variable, stored);
  });

  let { rowCount } = dictionary;
  if (rowCount < 0) {
    const rows = cases(input, dictionary, meter.survey, file);
    for (rowCount = 0; rowCount <= LIMITS.rows && !rows.next().done;) rowCount++;
  }
  return {
    variables,
    rowCount,
    *rows(progress) {
      for (const row of cases(input, dictionary, progress, file)) {
        meter.tick();
        yield readers.map((read) => read(row));
      }
    },
    warnings: weightWarnings(variables, dictionary),
    reading: () => ({ format: 'sav', ...strings.reading }),
  };
}
