/** Decodes a Parquet file by columns. It is JavaScript so that a thread can run it unbundled, as the tests do. */

import { readSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { decompress } from 'fzstd';
import { parquetMetadataAsync, parquetRead, parquetSchema } from 'hyparquet';
import { decompressLz4, decompressLz4Raw } from 'hyparquet-compressors';

/** @import { Compressors, SchemaElement, SchemaTree } from 'hyparquet' */
/** @import { Decoded, DecodedColumn, Order } from './decoded' */

const { descriptor, size, most } = /** @type {Order} */ (workerData);
const PER_SECOND = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9 };

/** @type {Compressors} None unpacks a page past its declared length. Snappy is built in. */
const compressors = {
  GZIP: (page, length) => new Uint8Array(gunzipSync(page, { maxOutputLength: length || 1 })),
  BROTLI: (page, length) => new Uint8Array(brotliDecompressSync(page, { maxOutputLength: length || 1 })),
  ZSTD: (page, length) => decompress(page, new Uint8Array(length)),
  LZ4: decompressLz4,
  LZ4_RAW: decompressLz4Raw,
};

const file = {
  byteLength: size,
  /** @param {number} start */
  slice(start, end = size) {
    if (!(start >= 0 && start <= end && end <= size)) throw new Error('A part lies outside the file');
    const bytes = new Uint8Array(end - start);
    readSync(descriptor, bytes, 0, bytes.length, start);
    return bytes.buffer;
  },
};

/** @param {SchemaTree} column */
function holdsCells({ element, children }) {
  const kind = element.logical_type?.type ?? element.converted_type ?? '';
  if (children.length > 0 || element.repetition_type === 'REPEATED') return false;
  if (element.type === 'FIXED_LEN_BYTE_ARRAY') return ['DECIMAL', 'UUID', 'FLOAT16'].includes(kind);
  return !['JSON', 'BSON', 'GEOMETRY', 'GEOGRAPHY'].includes(kind);
}

/**
 * Digits that a number would lose are kept as a string.
 * @param {unknown} value
 */
function isText(value) {
  if (typeof value === 'bigint') return !Number.isSafeInteger(Number(value));
  return typeof value === 'string' || typeof value === 'boolean';
}

/**
 * @param {SchemaElement} element
 * @param {unknown[]} cells
 * @returns {DecodedColumn}
 */
function toColumn({ name, type, logical_type: logical }, cells) {
  const isDate = cells.some((cell) => cell instanceof Date);
  const isString = cells.some(isText);
  const unit = isDate ? 86_400_000 : logical?.type === 'TIME' ? PER_SECOND[logical.unit] : 1;
  /** @type {Map<unknown, number>} */
  const indices = new Map();
  const values = new Float64Array(cells.length);
  cells.forEach((cell, row) => {
    if (cell === undefined) throw new Error('A value is not in its dictionary');
    if (isString && cell !== null && !indices.has(cell)) indices.set(cell, indices.size);
    values[row] = isString ? (indices.get(cell) ?? NaN) : Number(cell ?? NaN) / unit;
  });
  const texts = [...indices.keys()].map((cell) =>
    type === 'BOOLEAN' ? String(cell).toUpperCase() : String(cell),
  );
  const numberType = isDate ? 'date' : type === 'FLOAT' ? 'single' : 'number';
  return { name, type: isString ? 'string' : numberType, values, texts };
}

/** @returns {Promise<Decoded>} */
async function decode() {
  const metadata = await parquetMetadataAsync(file);
  const { children } = parquetSchema(metadata);
  const elements = children.filter(holdsCells).map(({ element }) => element);
  const skipped = children.filter((column) => !holdsCells(column)).map(({ element }) => element.name);
  const [rows, width] = [Number(metadata.num_rows), elements.length];
  const groups = metadata.row_groups;
  if (rows !== groups.reduce((total, group) => total + Number(group.num_rows), 0))
    throw new Error('The row groups do not add up');
  const bytes = groups.reduce((total, group) => total + Number(group.total_byte_size), 0);
  if (rows > most.rows || width > most.columns || rows * width > most.cells || bytes > most.bytes)
    return { rows, width, skipped };

  /** @type {DecodedColumn[]} */
  const columns = [];
  for (const element of elements) {
    parentPort?.postMessage(columns.length / width);
    /** @type {unknown[]} */
    const cells = Array(rows).fill(undefined);
    await parquetRead({
      file,
      metadata,
      compressors,
      columns: [element.name],
      onChunk({ columnData, rowStart }) {
        for (let at = 0; at < columnData.length; at++) cells[rowStart + at] = columnData[at];
      },
    });
    if (cells.length !== rows) throw new Error('A column has too many values');
    columns.push(toColumn(element, cells));
  }
  return { rows, width, columns, skipped };
}

parentPort?.postMessage(0);
const decoded = await decode();
parentPort?.postMessage(
  decoded,
  decoded.columns?.map(({ values }) => values.buffer),
);
