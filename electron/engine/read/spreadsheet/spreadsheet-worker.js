/** Rewrites a spreadsheet as .xlsx. It is JavaScript so that a thread can run it unbundled, as the tests do. */

import { Buffer } from 'node:buffer';
import { parentPort, workerData } from 'node:worker_threads';
import { CFB, read, set_cptable, utils, write } from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs';
import { htmlTables } from './html-tables.js';

/** @typedef {{ format: 'xls' | 'ods' | 'html', bytes: Uint8Array }} Order */

const { format, bytes: sent } = /** @type {Order} */ (workerData);

/** @param {Buffer} bytes */
function readPage(bytes) {
  const book = utils.book_new();
  htmlTables(bytes.toString()).forEach(({ rows, merges }, index) => {
    const sheet = { ...utils.aoa_to_sheet(rows, { dense: true }), '!merges': merges };
    utils.book_append_sheet(book, sheet, `Table ${index + 1}`);
  });
  return book;
}

/**
 * SheetJS would read the rows before the cut, and say nothing.
 * @param {Buffer} bytes
 */
function checkWhole(bytes) {
  const isXml = format === 'xls' && bytes[0] !== 0xd0 && bytes[0] !== 0x09;
  if (isXml && !/<\/(?:\w+:)?Workbook>/.test(bytes.subarray(-1000).toString('latin1').replaceAll('\0', '')))
    throw new Error('The XML is cut short');
  if (bytes[0] !== 0xd0) return;
  for (const { content, size } of CFB.read(bytes, { type: 'buffer' }).FileIndex)
    if (content && content.length < size) throw new Error('A stream is cut short');
}

/** @param {Buffer} bytes */
function readBook(bytes) {
  checkWhole(bytes);
  set_cptable(codePages);
  // Hidden rows come with the styles, which in an .ods would make a cell of every formatted blank.
  const cellStyles = format === 'xls';
  return read(bytes, { dense: true, cellNF: true, cellStyles, cellFormula: false, cellText: false });
}

/**
 * Keeps the values and what bears on reading them. The writer fails on an empty row, and would visit every
 * cell of a range that is only formatted.
 * @param {import('@e965/xlsx').WorkSheet} sheet
 */
function valuesOf(sheet) {
  /** @type {import('@e965/xlsx').CellObject[][]} */
  const rows = [];
  let lastColumn = 0;
  /** @type {typeof rows} */ (sheet['!data'] ?? []).forEach((cells, row) => {
    cells.forEach(({ t, v, z }, column) => {
      if (t === 'z') return;
      while (rows.length <= row) rows.push([]);
      rows[row][column] = { t, v, z };
      lastColumn = Math.max(lastColumn, column);
    });
    cells.length = 0;
  });
  if (rows.length === 0) return {};
  return {
    '!data': rows,
    '!ref': utils.encode_range({ r: 0, c: 0 }, { r: rows.length - 1, c: lastColumn }),
    '!merges': sheet['!merges'],
    '!rows': sheet['!rows']?.slice(0, rows.length),
  };
}

parentPort?.postMessage(0);
const bytes = Buffer.from(sent.buffer, sent.byteOffset, sent.length);
const { SheetNames, Sheets, Workbook } = format === 'html' ? readPage(bytes) : readBook(bytes);
parentPort?.postMessage(0.5);
const book = {
  SheetNames,
  Sheets: Object.fromEntries(SheetNames.map((name) => [name, valuesOf(Sheets[name])])),
  Workbook: { WBProps: Workbook?.WBProps, Sheets: Workbook?.Sheets },
};
// Only Excel limits the names of sheets.
const options = /** @type {const} */ ({ type: 'buffer', bookType: 'xlsx', unsafe: true });
parentPort?.postMessage(SheetNames.length > 0 ? write(book, options) : null);
