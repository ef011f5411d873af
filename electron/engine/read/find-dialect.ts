import { greatest } from 'd3-array';
import { quote } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import { QUOTINGS } from '@shared/core/work/reading';
import { cleanText } from '@shared/table/cells';
import { isValue } from '@shared/table/header';
import { usualLength } from '@shared/table/layout';
import { looksLikeNumber, parseNumber } from '@shared/table/parse-number';
import type { DecimalMark, Layout, ReadContext, Row } from '@shared/table/source';
import { alignedAsTabs } from './aligned';
import type { Dialect } from './dialect';
import { misfit } from './misfits';
import { PreviewRows } from './preview';
import { Scanner, ScanProblem } from './scanner';

const SEPARATORS = [',', ';', '\t', '|'];
const WHITESPACE = ['tabs', 'spaces', ' '];
/** Any prose splits at spaces, so such a reading needs this share of its rows to be equally long. */
const REGULAR = 0.8;
const [SCORED_ROWS, SCORED_CELLS] = [30, 12];

type Chunks = () => Iterable<Buffer>;

/** The first rows, as a dialect splits them. */
interface Attempt {
  dialect: Dialect;
  rows: Row[];
  /** What stopped the scanner. It may only show that the dialect is wrong. */
  problem?: Problem;
}

export function scan(
  chunks: Chunks,
  dialect: Dialect,
  decimal: DecimalMark | undefined,
  file: string,
): Scanner {
  return dialect.separator === 'aligned'
    ? new Scanner(alignedAsTabs(chunks, file), { ...dialect, separator: '\t' }, decimal, file)
    : new Scanner(chunks(), dialect, decimal, file);
}

function scanRows(chunks: Chunks, dialect: Dialect, skipLines: number, context: ReadContext): Attempt {
  const scanner = scan(chunks, dialect, '.', context.file);
  const first = new PreviewRows(context);
  try {
    while (!first.isFull() && scanner.next()) if (scanner.line > skipLines) first.add(scanner);
  } catch (problem) {
    if (problem instanceof ScanProblem) return { dialect, rows: first.rows, problem };
    throw problem;
  }
  return { dialect, rows: first.rows };
}

/** The first of the dialects under which the lines from `first` to `last` fit `width` columns best. */
function bestFitting(
  chunks: Chunks,
  dialects: Dialect[],
  width: (dialect: Dialect) => number,
  [first, last]: [number, number],
  { file, tick }: ReadContext,
): Dialect {
  let [best, least] = [dialects[0], Infinity];
  for (const dialect of dialects) {
    const [columns, scanner] = [width(dialect), scan(chunks, dialect, '.', file)];
    let against = 0;
    try {
      while (against < least && scanner.next() && scanner.line <= last) {
        tick(scanner.count);
        if (scanner.line >= first) against += misfit(scanner, columns);
      }
    } catch (problem) {
      if (!(problem instanceof ScanProblem)) throw problem;
      continue;
    }
    if (against < least) [best, least] = [dialect, against];
    if (least === 0) break;
  }
  return best;
}

/** The first rows with this separator, and the quoting that suits them. */
function attemptWith(chunks: Chunks, separator: string, skipLines: number, context: ReadContext): Attempt {
  const { quoting } = context.options;
  const read = (dialect: Dialect): Attempt => scanRows(chunks, dialect, skipLines, context);
  const usual = read({ separator, quoting: quoting ?? 'doubled' });
  const isInDoubt = usual.rows.some(({ cells }) => cells.some((cell) => /["'\\\r\n]/.test(cell)));
  if (quoting || !isInDoubt) return usual;
  const dialects = QUOTINGS.map((quoting) => ({ separator, quoting }));
  const lines: [number, number] = [skipLines + 1, usual.rows.at(-1)?.line ?? 0];
  // Split at the wrong places, most rows can agree on too many cells, but the names seldom do.
  const longest = usualLength(usual.rows);
  const top = usual.rows.find(({ cells }) => cells.length > 1)?.cells.length;
  const width = (dialect: Dialect): number => {
    const own = usualLength(read(dialect).rows);
    if (own === top) return own;
    return top === longest ? longest : Math.min(own, longest);
  };
  return read(bestFitting(chunks, dialects, width, lines, context));
}

/** A cell that still holds a separator, quotes or several numbers suggests a wrong split. Prose has spaces after its commas. */
function isTidy(cell: string): boolean {
  const text = cleanText(cell);
  if (looksLikeNumber(text)) return true;
  return !/[;\t|]|,(?! )|^ *"/.test(cell) && !text.split(/ +/, 2).every(looksLikeNumber);
}

/** How much like a table the rows are, from 0 (not at all) to 1. */
function score(rows: Row[], leastRegular: number = 0): number {
  const first = rows.findIndex(({ cells }) => cells.length > 1);
  if (first < 0) return 0;
  const length = usualLength(rows.filter(({ cells }) => cells.length > 1));
  const usual = rows.filter(({ cells }) => cells.length === length);
  const isHeaderOnly = usual.length === 1 && usual[0] === rows.at(-1) && rows.length <= 3;
  if (first > 0 && !isHeaderOnly && (usual.length < 2 || 2 * usual.length < rows.length - first)) return 0;
  // One row may be the names, which R writes a cell short.
  if (leastRegular > 0 && usual.length < Math.max(2, leastRegular * (rows.length - 1))) return 0;
  const cells = usual.slice(0, SCORED_ROWS).flatMap((row) => row.cells.slice(0, SCORED_CELLS));
  const tidy = cells.filter(isTidy).length / cells.length;
  return ((usual.length / rows.length) * (1 + 3 * tidy)) / 4;
}

/** One name above "1,5" and "2,25" is one column with decimal commas. */
function isOneNumberColumn({ dialect, rows }: Attempt): boolean {
  if (dialect.separator !== ',' || rows.length < 2 || rows[0].cells.length > 1) return false;
  return rows.slice(1).every(({ cells }) => cells.length === 1 || parseNumber(cleanText(cells.join()), ','));
}

/** Excel's first line "sep=;". */
function declaredSeparator(chunks: Chunks): string | undefined {
  for (const chunk of chunks())
    return /^"?sep=([^\r\n])"?[,;\t]*[\r\n]/i.exec(chunk.toString('utf8', 0, 200))?.[1];
  return undefined;
}

/** One name above cells of several words, such as names or dates with times, is one column. */
function isOneWordyColumn({ rows }: Attempt): boolean {
  const filled = ({ cells }: Row): string[] => cells.filter(Boolean);
  return (
    rows.length > 0 &&
    filled(rows[0]).length === 1 &&
    !rows.some((row) => filled(row).length > 2 && row.cells.some(looksLikeNumber))
  );
}

function isPadded({ rows }: Attempt): boolean {
  return 2 * rows.filter(({ cells }) => cells[0].includes('  ')).length > rows.length;
}

function guess(chunks: Chunks, context: ReadContext): Attempt {
  const { headerRow = 0 } = context.options;
  const table = ({ rows }: Attempt): Row[] => rows.filter(({ line }) => line >= headerRow);
  const attempts = SEPARATORS.map((separator) => attemptWith(chunks, separator, 0, context));
  const scores = attempts.map((attempt) => (isOneNumberColumn(attempt) ? 0 : score(table(attempt))));
  const best = Math.max(...scores);
  const marked =
    best > 0
      ? attempts[scores.indexOf(best)]
      : (attempts.find(({ rows }) => rows.every(({ cells }) => cells.length === 1)) ?? attempts[0]);

  // Whitespace has to do better than that on the table itself, whatever it makes of the titles.
  const start = table(marked).find(({ cells }) => cells.length > 1)?.line ?? 0;
  const toBeat = best > 0 ? score(table(marked).filter(({ line }) => line >= start)) : 0;
  if (toBeat === 1) return marked;
  const rate = (attempt: Attempt): number =>
    isOneWordyColumn(attempt)
      ? 0
      : score(
          table(attempt).filter(({ line }) => best === 0 || line >= start),
          REGULAR,
        );
  const spaced = WHITESPACE.map((separator) => attemptWith(chunks, separator, 0, context));
  const rival = greatest(spaced, rate) ?? marked;
  // Aligned rows are equally long whatever the text, so that reading is the last resort.
  if (best === 0 && rate(rival) < 1 && isPadded(marked)) {
    const aligned = attemptWith(chunks, 'aligned', 0, context);
    if (
      rate(aligned) > 0 &&
      (rate(rival) === 0 ||
        usualLength(aligned.rows) >= Math.min(usualLength(rival.rows), rival.rows[0].cells.length))
    )
      return aligned;
  }
  return rate(rival) > toBeat ? rival : marked;
}

/** Says so if one column was read from lines that look as if they held several. */
function checkOneColumn({ rows }: Attempt, { warnings }: ReadContext): void {
  if (rows.length < 2 || usualLength(rows) > 1) return;
  const lines = rows.map(({ cells }) => cleanText(cells[0]));
  const marks = new Set((lines[0] + lines[1]).match(/[^\p{L}\p{M}\d"'.-]/gu));
  const shared = [...marks].find(
    (mark) => lines.filter((line) => line.includes(mark) && !isValue(line)).length >= REGULAR * lines.length,
  );
  if (shared === undefined) return;
  const name = { ' ': 'spaces', '\t': 'tabs' }[shared] ?? quote(shared);
  const message = `The file is read as one column, though its lines hold ${name}. If that is what parts the columns, choose it as the separator.`;
  warnings.push({ code: 'one-column', message });
}

/** Settles the dialect by the first rows, and gives those. */
export function findDialect(chunks: Chunks, context: ReadContext): Attempt {
  const declared = declaredSeparator(chunks);
  const known = context.options.separator ?? declared;
  if (known !== undefined && /^["\r\n\dEe+-]$/.test(known)) {
    const message = `The columns of ${context.file} cannot be split at ${quote(known)}. Choose another separator.`;
    throw new Problem('bad-separator', message);
  }
  if (declared !== undefined) {
    const message = 'Skipped line 1, which names the separator.';
    context.warnings.push({ code: 'separator-line', message, note: true });
  }
  const found =
    known === undefined ? guess(chunks, context) : attemptWith(chunks, known, declared ? 1 : 0, context);
  if (found.problem) throw found.problem;
  checkOneColumn(found, context);
  return found;
}

/** The dialect that fits all of the rows best, if that is not the one that the first rows showed. */
export function betterDialect(
  chunks: Chunks,
  found: Dialect,
  { header, firstDataLine }: Layout,
  context: ReadContext,
): Dialect | undefined {
  const { options } = context;
  const kin = [
    ['\t', 'tabs'],
    ['spaces', ' '],
  ].find((group) => group.includes(found.separator));
  const separators = options.separator === undefined && kin ? kin : [found.separator];
  const dialects = separators.flatMap((separator) =>
    (options.quoting ? [options.quoting] : QUOTINGS).map((quoting) => ({ separator, quoting })),
  );
  const best = bestFitting(
    chunks,
    [found, ...dialects],
    () => header.length,
    [firstDataLine, Infinity],
    context,
  );
  return best === found ? undefined : best;
}
