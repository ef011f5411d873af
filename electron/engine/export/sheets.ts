/** A workbook of several sheets, with formulas and the values that they gave. */
import { max, range } from 'd3-array';
import type { Sheet, SheetCell, SheetStyle } from '@shared/export/workbook/sheet';
import { columnLetters } from '@shared/table/column-letters';
import { utf8Pieces } from './row-writer';
import { escapedText, textCell } from './xlsx';
import { fillXml, FIRST_OWN_FORMAT, MAIN, workbookBytes, XML, type StyleSheet } from './xlsx-parts';

const WIDTH = 18;
const LINE_HEIGHT = 15;
const AT_TOP = '<alignment horizontal="left" vertical="top" wrapText="1"/>';
const HEADING = '<alignment horizontal="center" vertical="center" wrapText="1"/>';
const CENTRED = '<alignment horizontal="center" vertical="top"/>';

/** The number format, the font, the fill and the alignment of each style. */
const STYLES: Record<SheetStyle, [format: number, font: number, fill: number, alignment: string]> = {
  title: [0, 2, 0, ''],
  head: [0, 1, 2, HEADING],
  leftHead: [0, 1, 2, AT_TOP],
  centred: [0, 0, 0, CENTRED],
  resultHead: [0, 3, 3, HEADING],
  bold: [0, 1, 0, AT_TOP],
  paragraph: [0, 0, 0, AT_TOP],
  probability: [FIRST_OWN_FORMAT, 0, 0, CENTRED],
  points: [FIRST_OWN_FORMAT + 1, 0, 0, '<alignment horizontal="right" vertical="top" indent="1"/>'],
  date: [FIRST_OWN_FORMAT + 2, 0, 0, CENTRED],
};
const STYLE_NAMES = Object.keys(STYLES);

const font = (weight: string, size: number, colour = 'FF000000'): string =>
  `<font>${weight}<sz val="${size}"/><color rgb="${colour}"/><name val="Calibri"/></font>`;

const STYLE_SHEET: StyleSheet = {
  formats: ['0.0000', '0.0', 'yyyy\\-mm\\-dd'],
  fonts: [font('', 11), font('<b/>', 11), font('<b/>', 16), font('<b/>', 11, 'FFFFFFFF')],
  fills: [fillXml('solid', 'FFE9EBF2'), fillXml('solid', 'FF3F4A7A')],
  cells: Object.values(STYLES).map(
    ([format, fontId, fillId, alignment]) =>
      `<xf numFmtId="${format}" fontId="${fontId}" fillId="${fillId}" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1">${alignment}</xf>`,
  ),
};

function cellXml(at: string, { value, style }: SheetCell, formula: string): string {
  const styleId = style ? 1 + STYLE_NAMES.indexOf(style) : 0;
  if (typeof value === 'number' && Number.isFinite(value))
    return `<c r="${at}" s="${styleId}">${formula}<v>${value}</v></c>`;
  const text = typeof value === 'string' ? value : '';
  if (formula) return `<c r="${at}" s="${styleId}" t="str">${formula}<v>${escapedText(text)}</v></c>`;
  return text === '' ? '' : textCell(at, text, styleId);
}

/** Excel does not fit a row to its wrapped text until the row is edited. */
function heightOf(cells: SheetCell[], widths: number[]): string {
  const lines = max(cells, ({ value, style }, column) => {
    if (style === 'title') return 1.5;
    return style && STYLES[style][3].includes('wrapText')
      ? Math.ceil((1.05 * String(value).length) / (widths.at(column) ?? WIDTH))
      : 1;
  });
  return lines && lines > 1 ? ` ht="${Math.min(400, lines * LINE_HEIGHT + 6)}" customHeight="1"` : '';
}

/** A sheet with frozen panes is a table, and shows its grid. Any other is a page of text. */
function viewXml(frozenColumns: number | undefined): string {
  if (frozenColumns === undefined) return '<sheetView showGridLines="0" workbookViewId="0"></sheetView>';
  const [split, active] =
    frozenColumns > 0 ? [`xSplit="${frozenColumns}" `, 'bottomRight'] : ['', 'bottomLeft'];
  const pane = `<pane ${split}ySplit="1" topLeftCell="${columnLetters(frozenColumns)}2" activePane="${active}" state="frozen"/>`;
  return `<sheetView workbookViewId="0">${pane}</sheetView>`;
}

function* sheetXml({ rows, widths, frozenColumns, filledTo }: Sheet): Generator<string> {
  const columns = widths
    .map((width, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`)
    .join('');
  const isNarrow = rows.every((cells) => cells.length <= widths.length);
  yield `${XML}<worksheet ${MAIN}>`;
  if (isNarrow) yield '<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>';
  yield `<sheetViews>${viewXml(frozenColumns)}</sheetViews>`;
  yield `<sheetFormatPr defaultColWidth="${WIDTH}" defaultRowHeight="${LINE_HEIGHT}"/>${columns && `<cols>${columns}</cols>`}<sheetData>`;
  const blanks = rows.at(1)?.flatMap((cell) => (cell.formula ? { ...cell, value: '' } : [])) ?? [];
  const letters: string[] = [];
  for (const row of range(filledTo ?? rows.length)) {
    const cells = rows.at(row) ?? blanks;
    const xml = cells.map((cell, column) => {
      const at = `${(letters[column] ??= columnLetters(column))}${row + 1}`;
      if (!cell.formula) return cellXml(at, cell, '');
      if (!filledTo) return cellXml(at, cell, `<f>${escapedText(cell.formula)}</f>`);
      const shared = `<f t="shared" si="${column}"`;
      return cellXml(
        at,
        cell,
        row > 1
          ? `${shared}/>`
          : `${shared} ref="${at}:${letters[column]}${filledTo}">${escapedText(cell.formula)}</f>`,
      );
    });
    yield `<row r="${row + 1}"${heightOf(cells, widths)}>${xml.join('')}</row>`;
  }
  yield `</sheetData>${isNarrow ? '<pageSetup fitToHeight="0"/>' : ''}</worksheet>`;
}

export function sheetsBytes(sheets: Sheet[]): AsyncIterable<Uint8Array> {
  return workbookBytes(
    sheets.map((sheet) => [sheet.name, utf8Pieces(sheetXml(sheet))]),
    STYLE_SHEET,
    6,
  );
}
