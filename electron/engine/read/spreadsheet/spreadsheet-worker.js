/** Rewrites a spreadsheet as .xlsx. It is JavaScript so that a thread can run it unbundled, as the tests do. */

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
  // Hidden rows come with the styles.
  return read(bytes, { dense: true, cellNF: true, cellStyles: true, cellFormula: false, cellText: false });
}

parentPort?.postMessage(0);
const book = (format === 'html' ? readPage : readBook)(
  Buffer.from(sent.buffer, sent.byteOffset, sent.length),
);
parentPort?.postMessage(0.5);
// Only Excel limits the names of sheets.
const options = /** @type {const} */ ({ type: 'buffer', bookType: 'xlsx', unsafe: true });
const { SheetNames, Sheets, Workbook } = book;
parentPort?.postMessage(SheetNames.length > 0 ? write({ SheetNames, Sheets, Workbook }, options) : null);
