import { looksLikeNumber } from '@shared/table/parse-number';
import { formatDate, MS_PER_DAY } from '@shared/table/table';
import { Percentage } from '../read/cursor';
import { type Cell, type Dialect, type Rows, utf8Pieces } from './row-writer';

/** Without it, Excel reads UTF-8 as the system's code page. */
const BYTE_ORDER_MARK = '\ufeff';
/** Nothing in it to quote or to run. Nearly every cell is like this. */
const PLAIN = /^(?:-?\d[\d.]*|\w[\w.]*)?$/;
const FORMULA_START = /^\s*[=+\-@]/;
/** A spreadsheet may split at any of the usual separators, whichever the file has. */
const NEEDS_QUOTES = /["\r\n\t;]|^\s|\s$/;

/** A signed number is no formula, and neither is a dash or a plus alone. */
function startsLikeFormula(text: string): boolean {
  if (!FORMULA_START.test(text)) return false;
  const bare = text.trim();
  return !/^[+-]+$/.test(bare) && !(/\d/.test(bare) && looksLikeNumber(bare));
}

function textField(text: string, separator: string): string {
  if (PLAIN.test(text)) return text;
  const safe = startsLikeFormula(text) ? `'${text}` : text;
  const needsQuotes = NEEDS_QUOTES.test(safe) || safe.includes(separator) || /,\s*[=+\-@]/.test(safe);
  return needsQuotes ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function field(cell: Cell, { separator, decimal }: Dialect): string {
  if (cell instanceof Percentage) return cell.toString().replace('.', decimal);
  if (typeof cell === 'string') return textField(cell, separator);
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  if (cell === null || !Number.isFinite(Number(cell))) return '';
  if (cell instanceof Date) return formatDate(cell.getTime() / MS_PER_DAY);
  return decimal === '.' ? String(cell) : String(cell).replace('.', decimal);
}

function* lines(rows: Rows, dialect: Dialect): Generator<string> {
  yield BYTE_ORDER_MARK;
  for (const cells of rows) yield `${cells.map((cell) => field(cell, dialect)).join(dialect.separator)}\r\n`;
}

export function csvBytes(rows: Rows, dialect: Dialect): Iterable<Uint8Array> {
  return utf8Pieces(lines(rows, dialect));
}
