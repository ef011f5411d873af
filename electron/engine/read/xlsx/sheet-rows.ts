import { formatCount, formatList, plural } from '@shared/core/format';
import { LIMITS } from '@shared/core/limits';
import { Problem, type Warning } from '@shared/core/problem';
import type { OnProgress } from '@shared/core/progress';
import { columnLetters, columnOfReference } from '@shared/table/column-letters';
import type { Layout } from '@shared/table/source';
import { textCell, type ParsedCell, type ParsedRow } from '../cursor';
import { Lines } from '../data-rows';
import { damaged } from './archive';
import type { MergedCells } from './merged-cells';
import { isoCell, numberCell } from './number-format';
import { isTrue, type Sheet, type Workbook } from './workbook';
import { CellText, parseInSteps, type Attributes, type XmlListener } from './xml';

const LONGEST_GAP = 10_000;

/** One pass over a sheet's rows, hidden or not. Given the table's layout, it refuses values beside the table. */
export class SheetRows implements XmlListener {
  private readonly ready: ParsedRow[] = [];
  private readonly content = new CellText();
  private row: ParsedRow = { line: 0, cells: [] };
  /** As the sheet gives it, and whether the row before had the same. */
  private rowNumber = 0;
  private isRepeated = false;
  private lastFilledLine = 0;
  private column = -1;
  private cell: Attributes = {};
  private hasFormula = false;
  private readonly hidden = new Lines();
  private readonly uncomputed = new Lines();
  private readonly percentages = new Lines();
  private readonly durations = new Lines();

  constructor(
    private readonly workbook: Workbook,
    private readonly sheet: Sheet,
    private readonly file: string,
    private readonly layout?: Layout,
    private readonly merges?: MergedCells,
  ) {}

  /** Every row up to the last filled one. */
  *rows(progress: OnProgress): Generator<ParsedRow> {
    const steps = parseInSteps(this.workbook.archive, this.sheet.part, progress, this);
    let line = 0;
    while (!steps.next().done) {
      for (const row of this.ready.splice(0)) {
        while (++line < row.line) yield { line, cells: [] };
        yield row;
      }
    }
  }

  warnings(): Warning[] {
    const { hidden, uncomputed, percentages, durations, merges } = this;
    const warnings: Warning[] = [];
    if (hidden.count > 0) {
      const message = `Every row was read, including ${hidden.describe('row')} that the sheet hides or filters out.`;
      warnings.push({ code: 'hidden-rows', message, note: true });
    }
    if (percentages.count > 0) {
      const message = `Percentages are read as the sheet shows them, 12% as 12, in ${percentages.describe('cell')}.`;
      warnings.push({ code: 'percent-cells', message, note: true });
    }
    if (durations.count > 0) {
      const message = `Durations are read as seconds, in ${durations.describe('cell')}.`;
      warnings.push({ code: 'duration-cells', message, note: true });
    }
    if (uncomputed.count > 0) {
      const message = `The workbook has no result for ${uncomputed.describe('formula')}, so those cells count as missing. Open it in a spreadsheet and save it again.`;
      warnings.push({ code: 'uncomputed-formulas', message });
    }
    if (merges && merges.filled.size > 0) {
      const message = `A cell that is merged down several rows gives its value to each of them: ${formatList([...merges.filled])}.`;
      warnings.push({ code: 'merged-cells', message, note: true });
    }
    return warnings;
  }

  open(tag: string, attributes: () => Attributes): void {
    this.content.open(tag);
    if (tag === 'c') this.openCell(attributes());
    else if (tag === 'f') this.hasFormula = true;
    else if (tag === 'row') this.openRow(attributes());
  }

  text(text: string): void {
    this.content.add(text);
  }

  close(tag: string): void {
    this.content.close(tag);
    if (tag === 'c') this.closeCell();
    else if (tag === 'sheetData') this.finishRow();
  }

  /** A row is only known to be whole when the next begins. */
  private finishRow(): void {
    if (this.row.cells.length === 0 || this.row.line <= this.lastFilledLine) return;
    if (this.isInTable(this.row.line)) this.merges?.fill(this.row);
    this.ready.push(this.row);
    this.lastFilledLine = this.row.line;
  }

  private startRow(line: number): void {
    this.finishRow();
    this.row = { line, cells: [] };
    this.column = -1;
  }

  private isInTable(line: number): boolean {
    return this.layout !== undefined && line >= this.layout.firstDataLine;
  }

  private openRow({ r, hidden }: Attributes): void {
    const number = r === undefined ? this.row.line + 1 : Number(r);
    if (!Number.isInteger(number) || number < Math.max(1, this.rowNumber)) throw damaged(this.file);
    this.isRepeated = number === this.rowNumber;
    this.rowNumber = number;
    if (this.isRepeated) return;
    const line = Math.max(number, this.row.line + 1);
    this.startRow(line);
    if (isTrue(hidden) && this.isInTable(line)) this.hidden.add(line);
  }

  private openCell(attributes: Attributes): void {
    // Some programs write one row in several parts, and others give every row the same number.
    if (this.isRepeated && columnOfReference(attributes.r ?? 'A') <= this.column)
      this.startRow(this.row.line + 1);
    this.isRepeated = false;
    this.column = attributes.r === undefined ? this.column + 1 : columnOfReference(attributes.r);
    if (this.column < 0 || !Number.isSafeInteger(this.column)) throw damaged(this.file);
    this.cell = attributes;
    this.hasFormula = false;
  }

  private closeCell(): void {
    const { line, cells } = this.row;
    const stored = this.content.take();
    if (stored === '') {
      if (this.hasFormula && this.cell.t !== 'str' && this.isInTable(line)) this.uncomputed.add(line);
      return;
    }
    const cell = this.parse(stored);
    const misplacement = this.misplacement();
    if (!misplacement) cells[this.column] = cell;
    else if (cell.text?.trim() !== '') {
      const message = `Cell ${columnLetters(this.column)}${line} of ${this.file} ${misplacement}. Clear it, or copy the table to a sheet of its own.`;
      throw new Problem('stray-cell', message);
    }
  }

  private misplacement(): string | undefined {
    const { column, layout } = this;
    const gap = this.row.line - this.lastFilledLine - 1;
    if (gap > LONGEST_GAP) return `lies far from the rest, below ${plural(gap, 'empty row')}`;
    if (column >= LIMITS.columns)
      return `lies past the ${formatCount(LIMITS.columns)} columns that Sepal reads`;
    if (layout && column >= layout.header.length && this.isInTable(this.row.line))
      return `lies beside the table, which ends at column ${columnLetters(layout.header.length - 1)}`;
    return undefined;
  }

  private parse(stored: string): ParsedCell {
    const { t: type = 'n', s: style = '0' } = this.cell;
    const { strings, formats, from1904 } = this.workbook;
    if (type === 's') {
      if (!(Number(stored) in strings)) throw damaged(this.file);
      return textCell(strings[Number(stored)]);
    }
    if (type === 'b') return { typed: isTrue(stored), number: NaN, text: isTrue(stored) ? 'TRUE' : 'FALSE' };
    const format = formats[Number(style)] ?? 'plain';
    const isNumber = type === 'n' && Number.isFinite(Number(stored));
    if (!isNumber && type !== 'd') return textCell(stored);
    const cell = isNumber ? numberCell(Number(stored), format, from1904) : isoCell(stored, format);
    if (!Number.isNaN(cell.number) && this.isInTable(this.row.line)) {
      if (format === 'percent') this.percentages.add(this.row.line);
      if (format === 'duration') this.durations.add(this.row.line);
    }
    return cell;
  }
}
