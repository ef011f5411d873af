import { formatCount, plural, quote } from '../format';
import { Problem } from '../problem';
import { cleanText, excerpt, isMissingValue } from './cells';
import { isHeader, isUnitsRow, isValue } from './header';
import type { Layout, ReadContext, Row } from './source';

/** The commonest number of cells in a row; of equally common ones, the largest. */
export function usualLength(rows: Row[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

export function describeRow({ cells }: Row): string {
  return quote(excerpt(cells.map(cleanText).filter(Boolean).join(', ')));
}

export function noRows({ file }: ReadContext): Problem {
  return new Problem('no-rows', `${file} has column names but no rows below them.`);
}

function filledCells({ cells }: Row): number {
  return cells.filter(Boolean).length;
}

/** R's write.table gives the row names no cell in the header. */
function lacksRowNameCell(header: Row, body: Row[]): boolean {
  const width = header.cells.length + 1;
  if (body.length < 2 || usualLength(body) !== width || !body.some((row) => row.cells[width - 1]))
    return false;
  const names = body.map((row) => row.cells[0]);
  return new Set(names).size === names.length && names.every((name) => /^\d+$/.test(name) || !isValue(name));
}

function headerCells(header: Row, body: Row[]): string[] {
  return lacksRowNameCell(header, body) ? ['', ...header.cells] : header.cells;
}

/** The index of the row of column names, or -1. */
function findHeader(rows: Row[], length: number): number {
  const names = (index: number): boolean => {
    const body = rows.slice(index + 1);
    return isHeader(headerCells(rows[index], body), body);
  };
  const fullest = Math.max(...rows.filter((row) => row.cells.length === length).map(filledCells));
  const isFull = (row: Row): boolean =>
    2 * filledCells(row) > fullest && row.cells.length >= length - 1 && !/^#(?:#|.*: )/.test(row.cells[0]);
  const first = Math.max(0, rows.findIndex(isFull));
  const [above, row, next] = [rows[first - 1], rows[first], rows[first + 1]] as [Row?, Row?, Row?];
  const canName = above && (filledCells(above) > 1 || above.cells.length === length) && names(first - 1);
  if (!row || !names(first)) return canName ? first - 1 : -1;

  // A row of words above a fuller one is a title or names groups, if only the last has numbers below it.
  const hasValues = rows.slice(first + 1, first + 20).some(({ cells }) => cells.slice(0, 100).some(isValue));
  if (!hasValues) return canName && 2 * filledCells(above) >= fullest && fullest > 2 ? first - 1 : first;
  const yields =
    next &&
    filledCells(next) > headerCells(row, rows.slice(first + 1)).filter(Boolean).length &&
    !next.cells.some((cell) => isValue(cell) || (cell !== '' && isMissingValue(cell))) &&
    first + 2 < rows.length &&
    names(first + 1) &&
    !isUnitsRow(next.cells, rows.slice(first + 2));
  return yields ? first + 1 : first;
}

function chosenHeader(rows: Row[], line: number, { file }: ReadContext): number {
  const index = rows.findIndex((row) => row.line === line);
  if (index >= 0 || line === 0) return index;
  throw new Problem(
    'header-row',
    `Line ${formatCount(line)} of ${file} holds no column names. Choose another.`,
  );
}

/** Without a header, only a lone phrase or a comment can be told from a row of data. */
function firstDataRow(rows: Row[], length: number): number {
  const isTitle = ({ cells }: Row): boolean =>
    cells.length < length && (cells[0].startsWith('#') || (cells.length === 1 && !isValue(cells[0])));
  return Math.max(
    0,
    rows.findIndex((row) => !isTitle(row)),
  );
}

/** Finds the header and the first row of data, and says what lies above and between them. */
export function findLayout(preview: Row[], context: ReadContext): { layout: Layout; body: Row[] } {
  const { file, options, warnings, tick } = context;
  const rows = preview
    .map(({ line, cells }) => {
      tick();
      return { line, cells: cells.map(cleanText) };
    })
    .filter((row) => filledCells(row) > 0);
  if (rows.length === 0) throw new Problem('empty-file', `${file} is empty.`);
  const wide = rows.filter((row) => row.cells.length > 1);
  const length = Math.max(1, usualLength(wide));

  const chosen = options.headerRow;
  const at = chosen === undefined ? findHeader(rows, length) : chosenHeader(rows, chosen, context);
  const titles = rows.slice(0, at < 0 ? firstDataRow(rows, length) : at);
  let body = rows.slice(at < 0 ? titles.length : at + 1);
  if (body.length === 0) throw noRows(context);
  if (titles.length > 0) {
    const message = `Skipped ${plural(titles.length, 'line')} above the table, starting with ${describeRow(titles[0])}.`;
    warnings.push({ code: 'title-rows', message, note: true });
  }
  if (at < 0 && chosen === undefined) {
    const message = `Line ${formatCount(body[0].line)} looks like data, not column names, so the columns are numbered.`;
    warnings.push({ code: 'no-header', message });
  }

  const header = at < 0 ? Array<string>(length).fill('') : headerCells(rows[at], body);
  if (at >= 0 && header.length > rows[at].cells.length) {
    const message =
      'The header is one name short, so the first column is taken to hold row names, as R writes them.';
    warnings.push({ code: 'row-names', message });
  }
  if (at >= 0 && isUnitsRow(body[0].cells, body.slice(1))) {
    const message = `Skipped line ${formatCount(body[0].line)}, which holds units: ${describeRow(body[0])}.`;
    warnings.push({ code: 'units-row', message, note: true });
    body = body.slice(1);
  }

  let width = header.length;
  while (width > 1 && !header[width - 1] && !body.some((row) => row.cells[width - 1])) width--;
  const usualCells = Math.max(width, usualLength(body));
  if (usualCells > width) {
    const message = `Skipped ${plural(usualCells - width, 'empty column')} at the end of the rows.`;
    warnings.push({ code: 'empty-columns', message, note: true });
  }
  const headerRow = at < 0 ? 0 : rows[at].line;
  return {
    layout: { headerRow, firstDataLine: body[0].line, header: header.slice(0, width), usualCells },
    body,
  };
}
