import { formatCount, plural, quote } from '../core/format';
import { Problem } from '../core/problem';
import { cleanText, excerpt, isMissingValue } from './cells';
import { contrast, findWordAboveValues, isHeader, isUnitsRow, isValue } from './header';
import type { Layout, ReadContext, Row } from './source';
import { countSubheaders, describeColumns, holdsCodes, isSurveyCode } from './subheader';

const MOST_DETAIL_ROWS = 20;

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

/**
 * Group names, a title with a comma in it and an export's details can all pass for a header. They give way
 * to a row of words that is fuller or stands apart, if no row before that one could be data.
 */
function laterHeader(rows: Row[], first: number): number {
  const top = rows[first];
  const named = headerCells(top, rows.slice(first + 1)).filter(Boolean).length;
  for (let index = first + 1; index < Math.min(first + MOST_DETAIL_ROWS, rows.length - 1); index++) {
    const [row, body] = [rows[index], rows.slice(index + 1)];
    if (findWordAboveValues(row.cells, body) < 0) break;
    const words = row.cells.filter((cell) => !isMissingValue(cell) && !isValue(cell)).length;
    const standsOut =
      words > named ||
      row.line > rows[index - 1].line + 1 ||
      (index === first + 1 && top.cells.some(isValue));
    const isFull = words === filledCells(row) && words >= named;
    if (isFull && standsOut && isHeader(row.cells, body) && !isUnitsRow(row.cells, body)) return index;
  }
  return first;
}

/** The index of the row of column names, or -1. */
function findHeader(rows: Row[], length: number): number {
  const holdsNames = (index: number): boolean => {
    const body = rows.slice(index + 1);
    return isHeader(headerCells(rows[index], body), body);
  };
  const isWide = (row: Row): boolean => filledCells(row) > 1 && row.cells.length >= length;
  const top = rows.findIndex(isWide);
  // Above a survey's row of codes, the names may have any number of gaps.
  if (
    top >= 0 &&
    top + 2 < rows.length &&
    !rows[top].cells.some(isValue) &&
    rows[top + 1].cells.some(isSurveyCode) &&
    holdsCodes(rows[top + 1], rows.slice(top + 2))
  )
    return top;
  const fullest = Math.max(...rows.filter((row) => row.cells.length === length).map(filledCells));
  const isFull = (row: Row): boolean =>
    2 * filledCells(row) > fullest && row.cells.length >= length - 1 && !/^#(?:#|.*: )/.test(row.cells[0]);
  const first = Math.max(0, rows.findIndex(isFull));
  if (holdsNames(first)) return laterHeader(rows, first);
  // The first full row is data, so the header, if there is one, has gaps.
  const above = first > 0 ? rows[first - 1] : undefined;
  const spansTable = above && (filledCells(above) > 1 || above.cells.length === length);
  return spansTable && holdsNames(first - 1) ? first - 1 : -1;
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

/** Without names, the table is as wide as its longest rows, unless those are so few as to be slips. */
function widthWithoutHeader(body: Row[], length: number): number {
  const longest = Math.max(...body.map(({ cells }) => cells.length));
  const count = body.filter(({ cells }) => cells.length === longest).length;
  return count >= Math.max(2, body.length / 10) ? longest : length;
}

/** How many rows lie between the names and the data. */
function countSkipped(body: Row[], headerRow: number, { file, options }: ReadContext): number {
  const { dataRow } = options;
  if (dataRow === undefined) return headerRow > 0 ? countSubheaders(body) : 0;
  const count = body.findIndex(({ line }) => line >= dataRow);
  if (count >= 0 && dataRow > headerRow) return count;
  const cause =
    count < 0 ? 'it has no rows from there on' : `its column names are on line ${formatCount(headerRow)}`;
  throw new Problem(
    'data-row',
    `The data of ${file} cannot start on line ${formatCount(dataRow)}: ${cause}.`,
  );
}

function findValueColumns(width: number, body: Row[]): number[] {
  const full = body.filter(({ cells }) => cells.length >= width);
  return contrast(Array<string>(width).fill(''), full).flatMap(({ below }, column) =>
    below.length > 0 && below.every(isValue) ? [column] : [],
  );
}

/** Lines of one cell are titles or notes, unless the wider ones are so few among them as to be slips. */
function tableLength(rows: Row[]): number {
  const wide = rows.filter((row) => row.cells.length > 1);
  const first = rows.indexOf(wide[0]);
  const areSlips = first > 0 && wide.length < Math.max(2, (rows.length - first) / 10);
  return areSlips ? 1 : Math.max(1, usualLength(wide));
}

/** Finds the header and the first row of data, and says what lies above and between them. */
export function findLayout(preview: Row[], context: ReadContext): { layout: Layout; body: Row[] } {
  const { file, options, warnings, tick } = context;
  const rows = preview
    .map(({ line, cells }) => {
      tick(cells.length);
      return { line, cells: cells.map(cleanText) };
    })
    .filter((row) => filledCells(row) > 0);
  if (rows.length === 0) throw new Problem('empty-file', `${file} is empty.`);
  const length = tableLength(rows);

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

  const header =
    at < 0 ? Array<string>(widthWithoutHeader(body, length)).fill('') : headerCells(rows[at], body);
  if (at >= 0 && header.length > rows[at].cells.length) {
    const message =
      'The header is one name short, so the first column is taken to hold row names, as R writes them.';
    warnings.push({ code: 'row-names', message });
  }
  const headerRow = at < 0 ? 0 : rows[at].line;
  const firstBelow = body[0];
  if (at >= 0 && options.dataRow === undefined && isUnitsRow(body[0].cells, body.slice(1))) {
    const message = `Skipped line ${formatCount(body[0].line)}, which holds units: ${describeRow(body[0])}.`;
    warnings.push({ code: 'units-row', message, note: true });
    body = body.slice(1);
  }
  const subheaders = body.splice(0, countSkipped(body, headerRow, context));
  if (subheaders.length > 0) {
    const message = `Skipped ${plural(subheaders.length, 'row')} above the data, which starts on line ${formatCount(body[0].line)}. The first holds ${describeRow(subheaders[0])}.`;
    warnings.push({ code: 'header-rows', message, note: true });
  }

  let width = header.length;
  while (width > 1 && !header[width - 1] && !body.some((row) => row.cells[width - 1])) width--;
  const usualCells = Math.max(width, usualLength(body));
  if (usualCells > width) {
    const message = `Skipped ${plural(usualCells - width, 'empty column')} at the end of the rows.`;
    warnings.push({ code: 'empty-columns', message, note: true });
  }
  const valueColumn = findWordAboveValues(header, body);
  return {
    layout: {
      headerRow,
      firstDataLine: body[0].line,
      header: header.slice(0, width),
      usualCells,
      valueColumn,
      valueColumns: findValueColumns(width, body),
      descriptions: describeColumns(header, at < 0 ? [] : subheaders),
      skipsRows: body[0] !== firstBelow,
    },
    body,
  };
}
