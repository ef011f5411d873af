/** The records before an SPSS file's rows, as "System File Format" in the GNU PSPP Developers Guide has them. */

import type { ByteReader } from '../dataset/byte-reader';

/** A row is a series of slots. A number takes one, and a string as many as it needs. */
export const SLOT_BYTES = 8;
const RECORD = { variable: 2, valueLabels: 3, labelledVariables: 4, document: 6, extension: 7, end: 999 };
const CONTINUATION = -1;

export interface VariableRecord {
  slot: number;
  /** A string's bytes, or 0 for a number. */
  width: number;
  shortName: Buffer;
  label?: Buffer;
  formatType: number;
  /** With `hasRange`, the first two are the ends of a range. */
  missing: Buffer[];
  hasRange: boolean;
  valueLabels: [value: Buffer, label: Buffer][];
}

/** Its text is still bytes, because the encoding is declared last. */
export interface Dictionary {
  compression: 'none' | 'bytecode' | 'zlib';
  isLittleEndian: boolean;
  /** -1 where the file does not say. */
  rowCount: number;
  /** A bytecode stands for itself less this. */
  bias: number;
  weightSlot: number;
  slots: number;
  records: VariableRecord[];
  /** By subtype. */
  extensions: Map<number, Buffer>;
  dataStart: number;
}

function padded(reader: ByteReader, length: number, lengthBytes: number, multiple: number): Buffer {
  const text = reader.bytes(length);
  reader.bytes((multiple - ((length + lengthBytes) % multiple)) % multiple);
  return text;
}

function readVariable(reader: ByteReader, slot: number): VariableRecord {
  const [width, hasLabel, missingCount, format] = reader.list(5, () => reader.int32());
  reader.insist(width >= CONTINUATION && width <= 255 && [-3, -2, 0, 1, 2, 3].includes(missingCount));
  return {
    slot,
    width,
    shortName: reader.bytes(8),
    label: hasLabel ? padded(reader, reader.int32(), 4, 4) : undefined,
    formatType: (format >> 16) & 0xff,
    missing: reader.list(Math.abs(missingCount), () => reader.bytes(SLOT_BYTES)),
    hasRange: missingCount < 0,
    valueLabels: [],
  };
}

function readValueLabels(reader: ByteReader, bySlot: VariableRecord[]): void {
  const labels = reader.list(reader.int32(), (): [Buffer, Buffer] => [
    reader.bytes(SLOT_BYTES),
    padded(reader, reader.unsigned(1), 1, 8),
  ]);
  reader.insist(reader.int32() === RECORD.labelledVariables);
  for (const position of reader.list(reader.int32(), () => reader.int32())) {
    reader.insist(position >= 1 && position <= bySlot.length);
    bySlot[position - 1].valueLabels = labels;
  }
}

export function readDictionary(reader: ByteReader): Dictionary {
  reader.bytes(64);
  const isLittleEndian = (reader.isLittleEndian = reader.bytes(4)[0] !== 0);
  const [, compression, weight, rowCount] = reader.list(4, () => reader.int32());
  reader.insist(compression >= 0 && compression <= 2 && rowCount >= -1);
  const bias = isLittleEndian ? reader.bytes(8).readDoubleLE() : reader.bytes(8).readDoubleBE();
  reader.bytes(84);

  const bySlot: VariableRecord[] = [];
  const extensions = new Map<number, Buffer>();
  for (let type = reader.int32(); type !== RECORD.end; type = reader.int32()) {
    if (type === RECORD.variable) bySlot.push(readVariable(reader, bySlot.length));
    else if (type === RECORD.valueLabels) readValueLabels(reader, bySlot);
    else if (type === RECORD.document) reader.bytes(80 * reader.int32());
    else if (type === RECORD.extension)
      extensions.set(reader.int32(), reader.bytes(reader.int32() * reader.int32()));
    else reader.insist(false);
    reader.insist(bySlot.length <= 500_000 && reader.taken <= 200_000_000);
  }
  reader.int32();
  const records = bySlot.filter(({ width }) => width !== CONTINUATION);
  reader.insist(
    records.length > 0 && records.every(({ slot, width }) => slot + width / SLOT_BYTES <= bySlot.length),
  );
  return {
    compression: (['none', 'bytecode', 'zlib'] as const)[compression],
    isLittleEndian,
    rowCount,
    bias,
    weightSlot: weight - 1,
    slots: bySlot.length,
    records,
    extensions,
    dataStart: reader.taken,
  };
}
