import { plural, quote } from '@shared/core/format';
import type { Problem, Warning } from '@shared/core/problem';
import { excerpt } from '@shared/table/cells';
import { parseDate, type DateOrder } from '@shared/table/parse-date';
import { formatDate } from '@shared/table/table';
import { ParsedCursor, textCell, type ParsedCell, type ParsedRow, type Walk } from '../cursor';
import { Lines } from '../data-rows';
import type { Attribute } from './attributes';
import { arffProblem, isValue, unquote, type Line } from './lines';

const MISSING: ParsedCell = { typed: '?', number: NaN, text: '' };
const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** What a sparse row leaves out is zero, which for a nominal attribute is its first value. */
function omitted({ kind, labels }: Attribute): ParsedCell {
  if (kind === 'number') return { typed: '0', number: 0 };
  const [first] = labels ?? [];
  return labels?.size ? textCell(first) : MISSING;
}

/** A date that strays from its pattern, as by lacking the time, still has the pattern's day and month. */
function inOrder(text: string, order: DateOrder | undefined): string {
  const days = order ? parseDate(text, order) : NaN;
  return Number.isNaN(days) ? text : formatDate(days);
}

/** The rows below @data, dense or sparse. */
export class Instances implements Walk {
  readonly cursor: ParsedCursor;
  readonly rowsApart = 0;
  private readonly omitted: ParsedCell[];
  private readonly weighted = new Lines();
  private line = 0;

  constructor(
    lines: Iterable<Line>,
    dataLine: number,
    private readonly attributes: Attribute[],
    private readonly file: string,
  ) {
    this.omitted = attributes.map(omitted);
    this.cursor = new ParsedCursor(this.rows(lines, dataLine), attributes.length);
  }

  next(): boolean {
    return this.cursor.next();
  }

  warnings(): Warning[] {
    if (this.weighted.count === 0) return [];
    const message = `The weights of ${this.weighted.describe('row')} were ignored: every row counts once.`;
    return [{ code: 'row-weights', message }];
  }

  private *rows(lines: Iterable<Line>, dataLine: number): Generator<ParsedRow> {
    for (const { line, tokens } of lines) {
      if (line <= dataLine) continue;
      this.line = line;
      if (tokens.length > 3 && tokens.at(-3) === '{' && tokens.at(-1) === '}') {
        this.weighted.add(line);
        tokens.length -= tokens.at(-4) === ',' ? 4 : 3;
      }
      yield { line, cells: tokens[0] === '{' ? this.sparse(tokens) : this.dense(tokens) };
    }
  }

  private dense(tokens: string[]): ParsedCell[] {
    const values = tokens.filter(isValue);
    if (values.length === this.attributes.length)
      return values.map((token, index) => this.cell(token, index));
    throw this.problem(
      `has ${plural(values.length, 'value')}, but the file declares ${plural(this.attributes.length, 'attribute')}. ` +
        'A missing value is written as ?, and one with spaces or commas needs quotation marks.',
    );
  }

  private sparse(tokens: string[]): ParsedCell[] {
    const pairs = tokens.filter(isValue);
    if (tokens.at(-1) !== '}' || pairs.length % 2 > 0)
      throw this.problem('is not a complete sparse row, such as {0 1.5, 3 yes}.');
    const cells = [...this.omitted];
    for (let at = 0; at < pairs.length; at += 2) {
      const index = Number(pairs[at]);
      if (!/^\d+$/.test(pairs[at]) || index >= cells.length)
        throw this.problem(
          `names attribute ${quote(excerpt(pairs[at]))}, but they run from 0 to ${cells.length - 1}.`,
        );
      if (cells[index] !== this.omitted[index]) throw this.problem(`gives attribute ${index} twice.`);
      cells[index] = this.cell(pairs[at + 1], index);
    }
    return cells;
  }

  private cell(token: string, index: number): ParsedCell {
    if (token === '?') return MISSING;
    const { name, kind, labels, dateOrder, rewriteDate } = this.attributes[index];
    const text = unquote(token);
    if (labels && !labels.has(text))
      throw this.problem(
        `has ${quote(excerpt(text))}, which is not among the values declared for ${quote(name)}.`,
      );
    if (rewriteDate) return { typed: text, number: NaN, text: rewriteDate(text) ?? inOrder(text, dateOrder) };
    const number = kind === 'number' && NUMBER.test(text) ? Number(text) : NaN;
    return { typed: text, number: Number.isFinite(number) ? number : NaN, text };
  }

  private problem(fault: string): Problem {
    return arffProblem(this.line, this.file, fault);
  }
}
