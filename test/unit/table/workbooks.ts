import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import writeExcelFile, { type SheetData } from 'write-excel-file/node';

export function workbookOf(sheets: Record<string, SheetData>): Promise<Buffer> {
  const named = Object.entries(sheets).map(([sheet, data]) => ({ sheet, data, dateFormat: 'dd/mm/yyyy' }));
  return writeExcelFile(named).toBuffer();
}

export const workbook = (rows: SheetData): Promise<Buffer> => workbookOf({ Data: rows });

export const SHEET = 'xl/worksheets/sheet1.xml';

/** The workbook with one of its parts rewritten. */
export function edited(book: Uint8Array, part: string, edit: (xml: string) => string): Uint8Array {
  const parts = unzipSync(book);
  return zipSync({ ...parts, [part]: strToU8(edit(strFromU8(parts[part]))) });
}

/** A workbook with these rows of XML below the header `x`, `y`, and `after` behind its data. */
export async function withRows(rows: string[], after: string = ''): Promise<Uint8Array> {
  return edited(await workbook([['x', 'y']]), SHEET, (xml) =>
    xml.replace('</sheetData>', `${rows.join('')}</sheetData>${after}`),
  );
}

export const numberXml = (value: number): string => `<c><v>${value}</v></c>`;
export const rowXml = (...cells: string[]): string => `<row>${cells.join('')}</row>`;

/** The archive with another unpacked size for the sheet in its directory. */
export function declaringSize(book: Uint8Array, size: number): Buffer {
  const bytes = Buffer.from(book);
  bytes.writeUInt32LE(size, bytes.lastIndexOf(SHEET) - 22);
  return bytes;
}
