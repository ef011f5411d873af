import { quote, quoteList } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import type { ReadContext, Row } from '@shared/table/source';
import { ParsedCursor } from '../cursor';
import { DataRows } from '../data-rows';
import type { InputFile } from '../input-file';
import type { Meter } from '../meter';
import type { Opened } from '../opened';
import { PreviewRows } from '../preview';
import { Archive } from './archive';
import { MergedCells } from './merged-cells';
import { SheetRows } from './sheet-rows';
import { type SheetSurvey, surveySheet } from './sheet-survey';
import { readWorkbook, type Sheet, type Workbook } from './workbook';

interface Previewed {
  sheet: Sheet;
  /** The file, and the sheet if there are several, for messages. */
  file: string;
  preview: Row[];
}

/** The first filled rows, all equally long, as they would be in the sheet saved as CSV. */
function previewSheet(workbook: Workbook, sheet: Sheet, meter: Meter, context: ReadContext): Previewed {
  const file = workbook.sheets.length > 1 ? `${context.file} (sheet ${quote(sheet.name)})` : context.file;
  const cursor = new ParsedCursor(new SheetRows(workbook, sheet, file).rows(meter.glance), 0);
  const first = new PreviewRows(context);
  while (!first.isFull() && cursor.next()) first.add(cursor);
  const length = Math.max(0, ...first.rows.map(({ cells }) => cells.length));
  const preview = first.rows.map(({ line, cells }) => ({
    line,
    cells: Array.from({ length }, (_, cell) => cells[cell] ?? ''),
  }));
  return { sheet, file, preview };
}

/** 2 for rows and columns, 1 for a single column, which is more often a page of notes, and 0 for less. */
function likenessToTable({ preview }: Previewed): number {
  const wide = preview.filter(({ cells }) => cells.filter(Boolean).length > 1);
  if (wide.length > 1) return 2;
  return preview.length > 1 ? 1 : 0;
}

function chooseSheet(workbook: Workbook, meter: Meter, context: ReadContext): Previewed {
  const { sheets } = workbook;
  const chosen = context.options.sheet;
  if (chosen !== undefined) {
    const sheet = sheets.find(({ name }) => name.toLowerCase() === chosen.toLowerCase());
    if (sheet) return previewSheet(workbook, sheet, meter, context);
    const names = quoteList(
      sheets.map(({ name }) => name),
      20,
    );
    throw new Problem('no-such-sheet', `${context.file} has no sheet ${quote(chosen)}. It has ${names}.`);
  }

  const [first, ...rest] = [...sheets].sort((a, b) => Number(a.hidden) - Number(b.hidden));
  let best = previewSheet(workbook, first, meter, context);
  for (const sheet of rest) {
    if (likenessToTable(best) === 2) break;
    const next = previewSheet(workbook, sheet, meter, context);
    if (likenessToTable(next) > likenessToTable(best)) best = next;
  }
  const others = sheets.filter((sheet) => sheet !== best.sheet).map(({ name }) => name);
  if (others.length > 0) {
    const message = `Read the sheet ${quote(best.sheet.name)}. The workbook also has ${quoteList(others)}.`;
    context.warnings.push({ code: 'other-sheets', message, note: true });
  }
  return best;
}

export async function openWorkbook(input: InputFile, meter: Meter, context: ReadContext): Promise<Opened> {
  const workbook = readWorkbook(await Archive.open(input, context.file), meter);
  const { sheet, file, preview } = chooseSheet(workbook, meter, context);
  const sheets = workbook.sheets.map(({ name }) => name);
  let surveyed: SheetSurvey | undefined;
  const survey = (): SheetSurvey =>
    (surveyed ??= surveySheet(workbook.archive.unpack(sheet.part, meter.survey)));
  return {
    context: { ...context, file },
    preview,
    marksNumbers: true,
    mostRows: () => survey().mostRows,
    walk(layout) {
      const rows = new SheetRows(workbook, sheet, file, layout, new MergedCells(survey().merges));
      const cursor = new ParsedCursor(rows.rows(meter.rows), layout.header.length);
      return new DataRows(cursor, layout, file, () => rows.warnings());
    },
    reading: (found) => ({ format: 'xlsx', sheet: sheet.name, sheets, ...found }),
  };
}
