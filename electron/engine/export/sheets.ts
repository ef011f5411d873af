/** A workbook of several sheets, with formulas and the values that they gave. */
import { max, range } from 'd3-array';
import type { Sheet, SheetCell, SheetStyle } from '@shared/export/workbook/sheet';
import { columnLetters } from '@shared/table/column-letters';
import { zipped, type Member } from '../project/zip-writer';
import { utf8Pieces } from './row-writer';
import { escapedText, textCell } from './xlsx';
import { MAIN, sheetPart, workbookParts, XML } from './xlsx-parts';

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
  probability: [164, 0, 0, CENTRED],
  points: [165, 0, 0, '<alignment horizontal="right" vertical="top" indent="1"/>'],
  date: [166, 0, 0, CENTRED],
};
const STYLE_NAMES = Object.keys(STYLES);

function stylesXml(): string {
  const list = (name: string, items: string[]): string =>
    `<${name} count="${items.length}">${items.join('')}</${name}>`;
  const font = (weight: string, size: number, colour = 'FF000000'): string =>
    `<font>${weight}<sz val="${size}"/><color rgb="${colour}"/><name val="Calibri"/></font>`;
  const fill = (pattern: string, colour = ''): string =>
    `<fill><patternFill patternType="${pattern}">${colour && `<fgColor rgb="${colour}"/>`}</patternFill></fill>`;
  const cells = Object.values(STYLES).map(
    ([format, fontId, fillId, alignment]) =>
      `<xf numFmtId="${format}" fontId="${fontId}" fillId="${fillId}" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1">${alignment}</xf>`,
  );
  return [
    `${XML}<styleSheet ${MAIN}>`,
    list(
      'numFmts',
      ['0.0000', '0.0', 'yyyy\\-mm\\-dd'].map(
        (code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`,
      ),
    ),
    list('fonts', [font('', 11), font('<b/>', 11), font('<b/>', 16), font('<b/>', 11, 'FFFFFFFF')]),
    list('fills', [fill('none'), fill('gray125'), fill('solid', 'FFE9EBF2'), fill('solid', 'FF3F4A7A')]),
    list('borders', ['<border/>']),
    list('cellStyleXfs', ['<xf numFmtId="0" fontId="0"/>']),
    list('cellXfs', ['<xf numFmtId="0" fontId="0" xfId="0"/>', ...cells]),
    list('cellStyles', ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
    '</styleSheet>',
  ].join('');
}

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

function* sheetXml({ rows, widths, frozenColumns: frozen, filledTo }: Sheet): Generator<string> {
  const pane =
    frozen === undefined
      ? ''
      : `<pane ${frozen > 0 ? `xSplit="${frozen}" ` : ''}ySplit="1" topLeftCell="${columnLetters(frozen)}2" activePane="${frozen > 0 ? 'bottomRight' : 'bottomLeft'}" state="frozen"/>`;
  const columns = widths
    .map((width, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`)
    .join('');
  const isNarrow = rows.every((cells) => cells.length <= widths.length);
  yield `${XML}<worksheet ${MAIN}>${isNarrow ? '<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>' : ''}<sheetViews><sheetView ${pane ? '' : 'showGridLines="0" '}workbookViewId="0">${pane}</sheetView></sheetViews>`;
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
  const fixed = Object.entries(
    workbookParts(
      sheets.map(({ name }) => name),
      stylesXml(),
    ),
  );
  return zipped(
    [
      ...fixed.map(([name, xml]): Member => [name, [Buffer.from(xml)]]),
      ...sheets.map((sheet, at): Member => [sheetPart(at), utf8Pieces(sheetXml(sheet))]),
    ],
    { compressionLevel: 6 },
  );
}
