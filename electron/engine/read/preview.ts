import { quote } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import { cleanText } from '@shared/table/cells';
import { usualLength } from '@shared/table/layout';
import { looksLikeNumber, parseNumber } from '@shared/table/parse-number';
import type { ReadContext, Row } from '@shared/table/source';
import { currentRow, type Cursor } from './cursor';
import { Scanner, ScanProblem } from './scanner';

const SEPARATORS = [',', ';', '\t', '|'];
const MOST_ROWS = 200;
/** A wide table's preview stops at this many cells, once it has the fewest rows. */
const ENOUGH_CELLS = 1000;
const FEWEST_ROWS = 30;
const SCORED_CELLS = 12;

export interface Preview {
  separator: string;
  rows: Row[];
}

interface Attempt extends Preview {
  /** What stopped the scanner. It may only show that the separator is wrong. */
  problem?: Problem;
}

type Chunks = () => Iterable<Buffer>;

/** The first filled rows. Those above a chosen header do not count towards the preview's size. */
export class PreviewRows {
  readonly rows: Row[] = [];
  private counted = 0;
  private cells = 0;

  constructor(private readonly context: ReadContext) {}

  isFull(): boolean {
    return this.counted >= MOST_ROWS || (this.counted >= FEWEST_ROWS && this.cells >= ENOUGH_CELLS);
  }

  add(cursor: Cursor): void {
    this.context.tick(cursor.count);
    if (cursor.isBlankFrom(0)) return;
    if (cursor.line >= (this.context.options.headerRow ?? 0)) {
      this.counted++;
      this.cells += cursor.count;
    } else if (this.rows.length >= MOST_ROWS) {
      return;
    }
    this.rows.push(currentRow(cursor));
  }
}

function scanRows(chunks: Chunks, separator: string, skipLines: number, context: ReadContext): Attempt {
  const scanner = new Scanner(chunks(), separator, '.', context.file);
  const first = new PreviewRows(context);
  try {
    while (!first.isFull() && scanner.next()) if (scanner.line > skipLines) first.add(scanner);
  } catch (problem) {
    if (problem instanceof ScanProblem) return { separator, rows: first.rows, problem };
    throw problem;
  }
  return { separator, rows: first.rows };
}

/** A cell that still holds a separator or quotes suggests a wrong split. Prose has spaces after its commas. */
function isTidy(cell: string): boolean {
  return !/[;\t|]|,\S|^ *"/.test(cell) || looksLikeNumber(cleanText(cell));
}

/** How much like a table the rows are, from 0 (not at all) to 1. */
function score({ rows: all }: Attempt, headerRow: number): number {
  const rows = all.filter(({ line }) => line >= headerRow);
  const first = rows.findIndex(({ cells }) => cells.length > 1);
  if (first < 0) return 0;
  const length = usualLength(rows.filter(({ cells }) => cells.length > 1));
  const usual = rows.filter(({ cells }) => cells.length === length);
  const isHeaderOnly = usual.length === 1 && usual[0] === rows.at(-1) && rows.length <= 3;
  if (first > 0 && !isHeaderOnly && (usual.length < 2 || 2 * usual.length < rows.length - first)) return 0;
  const cells = usual.slice(0, FEWEST_ROWS).flatMap((row) => row.cells.slice(0, SCORED_CELLS));
  const tidy = cells.filter(isTidy).length / cells.length;
  return ((usual.length / rows.length) * (1 + 3 * tidy)) / 4;
}

/** One name above "1,5" and "2,25" is one column with decimal commas. */
function isOneNumberColumn({ separator, rows }: Attempt): boolean {
  if (separator !== ',' || rows.length < 2 || rows[0].cells.length > 1) return false;
  return rows.slice(1).every(({ cells }) => cells.length === 1 || parseNumber(cleanText(cells.join()), ','));
}

/** Excel's first line "sep=;". */
function declaredSeparator(chunks: Chunks): string | undefined {
  for (const chunk of chunks())
    return /^"?sep=([^\r\n])"?[,;\t]*[\r\n]/i.exec(chunk.toString('utf8', 0, 200))?.[1];
  return undefined;
}

function guess(chunks: Chunks, context: ReadContext): Attempt {
  const attempts = SEPARATORS.map((separator) => scanRows(chunks, separator, 0, context));
  const scores = attempts.map((attempt) =>
    isOneNumberColumn(attempt) ? 0 : score(attempt, context.options.headerRow ?? 0),
  );
  const best = Math.max(...scores);
  if (best > 0) return attempts[scores.indexOf(best)];
  return attempts.find(({ rows }) => rows.every(({ cells }) => cells.length === 1)) ?? attempts[0];
}

/** Settles the separator, and gives the first rows as it splits them. */
export function previewText(chunks: Chunks, context: ReadContext): Preview {
  const declared = declaredSeparator(chunks);
  const known = context.options.separator ?? declared;
  if (known !== undefined && /["\r\n\dEe+-]/.test(known)) {
    const message = `The columns of ${context.file} cannot be split at ${quote(known)}. Choose another separator.`;
    throw new Problem('bad-separator', message);
  }
  if (declared !== undefined) {
    context.warnings.push({
      code: 'separator-line',
      message: 'Skipped line 1, which names the separator.',
      note: true,
    });
  }
  const { separator, rows, problem } =
    known === undefined
      ? guess(chunks, context)
      : scanRows(chunks, known, declared === undefined ? 0 : 1, context);
  if (problem) throw problem;
  return { separator, rows };
}
