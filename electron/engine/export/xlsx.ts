/** Libraries that write workbooks hold every cell in memory, so the sheet is streamed into the zip here. */

import { formatCount, plural } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import { columnLetters } from '@shared/table/column-letters';
import { SERIAL_OF_1970 } from '@shared/table/parse-date';
import { formatDate, MS_PER_DAY } from '@shared/table/table';
import { Percentage } from '../read/cursor';
import { utf8Pieces, type Cell, type Dialect, type Rows } from './row-writer';
import { FIRST_OWN_FORMAT, MAIN, workbookBytes, XML, type StyleSheet } from './xlsx-parts';

const EXCEL = { rows: 1_048_576, columns: 16_384, characters: 32_767, digits: 15 };
/** A larger entry needs ZIP64, which not every spreadsheet reads. */
const MOST_SHEET_BYTES = 2 ** 32 - 1;
/** Excel counts a 29 February 1900, so its earlier days are off by one. */
const FIRST_TRUE_SERIAL = 61;
const PLAIN_NUMBER = { '.': /^-?(0|[1-9]\d*)(?:\.(\d+))?$/, ',': /^-?(0|[1-9]\d*)(?:,(\d+))?$/ };
const ENTITIES: Partial<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
/** What XML cannot hold, and text that would be taken for Excel's escape of it. */
const UNSAFE = /[&<>\ufffe\uffff]|(?![\t\n])\p{Cc}|_(?=x[\dA-Fa-f]{4}_)/gu;

const MOST_DECIMALS = 15;
/** Indexes the cell styles. A number with n decimals has the style `decimals` + n. */
const STYLES = { head: 1, date: 2, dateAndTime: 3, wholePercent: 4, percent: 5, decimals: 5 };
const FORMATS = [
  'yyyy\\-mm\\-dd',
  'yyyy\\-mm\\-dd\\ hh:mm:ss',
  '0%',
  '0.0#####%',
  ...Array.from({ length: MOST_DECIMALS }, (_, index) => `0.${'0'.repeat(index + 1)}`),
];
const STYLE_SHEET: StyleSheet = {
  formats: FORMATS,
  fonts: ['', '<b/>'].map((weight) => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`),
  fills: [],
  cells: [
    '<xf numFmtId="0" fontId="1" xfId="0" applyFont="1"/>',
    ...FORMATS.map(
      (_, at) => `<xf numFmtId="${FIRST_OWN_FORMAT + at}" fontId="0" xfId="0" applyNumberFormat="1"/>`,
    ),
  ],
};

/** The head stays in view, and a column is wide enough for a date and time. */
const SHEET_START =
  `${XML}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">` +
  '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>' +
  '<sheetFormatPr defaultColWidth="19" defaultRowHeight="15"/><sheetData>';

function tooLarge(what: string): Problem {
  return new Problem('too-large-for-excel', `${what} Save it as CSV instead.`);
}

/** `rows` leaves out the head. */
export function checkSheetSize(rows: number, columns: number): void {
  if (rows >= EXCEL.rows)
    throw tooLarge(
      `An Excel sheet holds ${plural(EXCEL.rows - 1, 'row')} below its head, and this table has more.`,
    );
  if (columns > EXCEL.columns)
    throw tooLarge(
      `An Excel sheet holds ${plural(EXCEL.columns, 'column')}, and this table has ${formatCount(columns)}.`,
    );
}

export function escapedText(text: string): string {
  return text.replace(
    UNSAFE,
    (found) => ENTITIES[found] ?? `_x${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}

export function textCell(at: string, text: string, style: number = 0): string {
  if (text.length > EXCEL.characters)
    throw tooLarge(
      `Cell ${at} would have more than the ${plural(EXCEL.characters, 'character')} that Excel allows.`,
    );
  return `<c r="${at}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${escapedText(text)}</t></is></c>`;
}

function numberCell(at: string, value: number, style: number = 0): string {
  return Number.isFinite(value) ? `<c r="${at}"${style ? ` s="${style}"` : ''}><v>${value}</v></c>` : '';
}

/** A number, where the sheet can show it just as it was typed: 3.50, but not 007 or +3. */
function typedNumberCell(at: string, text: string, { decimal }: Dialect): string {
  const [, whole, fraction = ''] = PLAIN_NUMBER[decimal].exec(text) ?? [];
  const value = Number(text.replace(',', '.'));
  if (!whole || Object.is(value, -0)) return textCell(at, text);
  // A whole number of many digits would show in scientific notation.
  if (fraction === '') return whole.length > 11 ? textCell(at, text) : numberCell(at, value);
  // Such digits come from a program's double, which the cell keeps.
  if (whole.length + fraction.length > EXCEL.digits)
    return String(value) === text.replace(',', '.') ? numberCell(at, value) : textCell(at, text);
  return numberCell(at, value, STYLES.decimals + Math.min(fraction.length, MOST_DECIMALS));
}

function dateCell(at: string, date: Date): string {
  const days = date.getTime() / MS_PER_DAY;
  if (days + SERIAL_OF_1970 < FIRST_TRUE_SERIAL) return textCell(at, formatDate(days));
  return numberCell(at, days + SERIAL_OF_1970, Number.isInteger(days) ? STYLES.date : STYLES.dateAndTime);
}

function bodyCell(at: string, cell: Cell, column: number, dialect: Dialect): string {
  if (cell === null || cell === '') return '';
  if (typeof cell === 'number')
    return numberCell(at, cell, dialect.rounded?.[column] ? STYLES.decimals + 3 : 0);
  if (typeof cell === 'boolean') return `<c r="${at}" t="b"><v>${Number(cell)}</v></c>`;
  if (cell instanceof Date) return dateCell(at, cell);
  if (cell instanceof Percentage)
    return numberCell(at, cell.stored, Number.isInteger(cell.shown) ? STYLES.wholePercent : STYLES.percent);
  return dialect.typedNumbers[column] ? typedNumberCell(at, cell, dialect) : textCell(at, cell);
}

function* sheetXml(rows: Rows, dialect: Dialect): Generator<string> {
  yield SHEET_START;
  const letters: string[] = [];
  let line = 0;
  for (const cells of rows) {
    checkSheetSize(line++, cells.length);
    const xml = cells.map((cell, column) => {
      const at = `${(letters[column] ??= columnLetters(column))}${line}`;
      return line === 1 ? textCell(at, String(cell), STYLES.head) : bodyCell(at, cell, column, dialect);
    });
    yield `<row r="${line}">${xml.join('')}</row>`;
  }
  yield '</sheetData></worksheet>';
}

function* sheetBytes(rows: Rows, dialect: Dialect): Generator<Uint8Array> {
  let size = 0;
  for (const piece of utf8Pieces(sheetXml(rows, dialect))) {
    size += piece.length;
    if (size > MOST_SHEET_BYTES) throw tooLarge('This table would make a sheet of more than 4 GB.');
    yield piece;
  }
}

export function xlsxBytes(rows: Rows, dialect: Dialect): AsyncIterable<Uint8Array> {
  return workbookBytes([['Sheet1', sheetBytes(rows, dialect)]], STYLE_SHEET, 1);
}
