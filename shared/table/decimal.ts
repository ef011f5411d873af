import { formatCount, quote } from '../core/format';
import { Problem } from '../core/problem';
import { isMissingValue } from './cells';
import { isExponentLike, parseCensored, parseNumber, type ParsedNumber } from './parse-number';
import type { DecimalMark, ReadContext } from './source';

/** A cleaned text, the cells that hold it, and the line of the first. */
export interface Occurrence {
  text: string;
  count: number;
  line: number;
}

const read = (text: string, mark: DecimalMark): ParsedNumber | null =>
  parseNumber(text, mark) ?? parseCensored(text, mark);

/** What the number columns of a file say about its decimal mark. */
export class DecimalEvidence {
  private points = 0;
  private commas = 0;
  private doubtful: (Occurrence & { column: string }) | undefined;

  constructor(
    private readonly separator: string | undefined,
    private readonly context: ReadContext,
  ) {}

  /** Only a column of mostly numbers is evidence. Says whether it is one, with no cell that may be a code. */
  addColumn(column: string, cells: Iterable<Occurrence>, wholeNumbers: number): boolean {
    let [numbers, words, points, commas] = [wholeNumbers, 0, 0, 0];
    let doubtful: Occurrence | undefined;
    let mayBeCodes = false;
    for (const cell of cells) {
      this.context.tick();
      if (isMissingValue(cell.text, this.context.options.missingMarkers)) continue;
      const [withPoint, withComma] = [read(cell.text, '.'), read(cell.text, ',')];
      mayBeCodes ||= isExponentLike(cell.text);
      if (withPoint || withComma) numbers += cell.count;
      else words += cell.count;
      if (withPoint?.value === withComma?.value) continue;
      if (!withPoint) commas += cell.count;
      else if (!withComma || this.isCustomaryPoint(cell.text)) points += cell.count;
      else doubtful ??= cell;
    }
    if (numbers < words) return false;
    this.points += points;
    this.commas += commas;
    if (doubtful) this.doubtful ??= { ...doubtful, column };
    return !mayBeCodes;
  }

  /** The mark that the cells so far show, if any. */
  shown(): DecimalMark | undefined {
    if (this.points + this.commas === 0) return undefined;
    // Between commas, a quoted "1,2" beside any decimal point is likelier a list than a number.
    return this.points >= this.commas || (this.separator === ',' && this.points > 0) ? '.' : ',';
  }

  /** The mark, once every cell has been added. */
  settle(): DecimalMark {
    const mark = this.shown();
    if (mark || !this.doubtful) return mark ?? '.';
    const { text, line, column } = this.doubtful;
    const [low, high] = [read(text, '.')?.value, read(text, ',')?.value];
    throw new Problem(
      'ambiguous-decimal',
      `${quote(text)} in column ${quote(column)}, line ${formatCount(line)} of ${this.context.file}, is ${low} ` +
        `if the decimal mark is a point and ${high} if it is a comma. Nothing else in the file tells: ` +
        'choose the decimal mark.',
    );
  }

  private isCustomaryPoint(text: string): boolean {
    return (this.separator === ',' && text.includes('.')) || /^[-(]?[$£].*,/.test(text);
  }
}
