/** The rows between the names and the data, in which surveys and other programs put questions, types or codes. */
import { isMissingValue } from './cells';
import { contrast, isValue } from './header';
import type { Row } from './source';

const MOST_ROWS = 4;
const SURVEY_CODE = /^(?:\{"ImportId":.*|(?:Open-Ended )?Response)$/;
const TYPE_OR_ROLE =
  /^<?(?:continuous|discrete|nominal|ordinal|categorical|numeric|number|real|(?:float|int)\d*|integer|double|dbl|string|str|text|character|chr|factor|fct|object|bool(?:ean)?|logical|lgl|date|time|datetime|class|meta|ignore|weight)>?$/i;
/** Orange's short forms, which could as well be labels. */
const TYPE_LETTER = /^[cdstmiw]$/;

export function isSurveyCode(cell: string): boolean {
  return SURVEY_CODE.test(cell);
}

function isCode(cell: string): boolean {
  return SURVEY_CODE.test(cell) || TYPE_OR_ROLE.test(cell) || TYPE_LETTER.test(cell);
}

/** The cells of a row, if none could be data: none is a number among numbers, or one of several labels below it. */
function foreignCells({ cells }: Row, body: Row[]): ReturnType<typeof contrast> {
  // A survey's box to tick has its own caption as its only label.
  const filled = contrast(cells, body).filter(
    ({ cell, below }) =>
      !isMissingValue(cell) &&
      !(below.length > 0 && below.length < body.length && below.every((text) => text === cell)),
  );
  return filled.some(({ cell, below }) => isValue(cell) || below.includes(cell)) ? [] : filled;
}

/** Whether a row holds a survey's codes or the columns' types, and so lies below the names. */
export function holdsCodes(row: Row, body: Row[]): boolean {
  if (!row.cells.some(isCode)) return false;
  const cells = foreignCells(row, body);
  if (cells.some(({ cell }) => SURVEY_CODE.test(cell))) return true;
  const types = cells.filter(
    ({ cell, amongValues, amongLevels }) =>
      TYPE_OR_ROLE.test(cell) || (TYPE_LETTER.test(cell) && (amongValues || amongLevels)),
  );
  // Orange may list a column's levels in place of its type.
  return types.length > 0 && cells.every(({ cell }) => isCode(cell) || cell.includes(' '));
}

/** Whether a row has different words, in all or nearly all columns, where the data has numbers or a few levels. */
function holdsCaptions(row: Row, body: Row[]): boolean {
  const cells = foreignCells(row, body);
  const telling = cells.filter(({ amongValues, amongLevels }) => amongValues || amongLevels);
  const aboveValues = telling.some(({ amongValues }) => amongValues);
  const phrases = telling.filter(({ cell }) => /\s.*\s|\?$/.test(cell)).length;
  const isFull = 4 * cells.length >= 3 * contrast(row.cells, []).length;
  const different = new Set(telling.map(({ cell }) => cell)).size;
  return different > 1 && isFull && (aboveValues || 2 * phrases >= telling.length);
}

/** How many of the rows below the names belong to the header. */
export function countSubheaders(body: Row[]): number {
  const most = Math.min(MOST_ROWS, body.length - 1);
  for (let count = most; count > 0; count--) {
    const [rows, data] = [body.slice(0, count), body.slice(count)];
    const isSubheader = (row: Row): boolean => holdsCodes(row, data) || holdsCaptions(row, data);
    const vouches =
      rows[count - 1].cells.some((cell) => SURVEY_CODE.test(cell)) && holdsCodes(rows[count - 1], data);
    if (rows.every((row) => isSubheader(row) || (vouches && !row.cells.some(isValue)))) return count;
  }
  return 0;
}

/** Each column's first text in these rows that is no code. A column without a name continues the question before it. */
export function describeColumns(header: string[], subheaders: Row[]): string[] {
  const worded = subheaders.filter(
    ({ cells }) => !cells.some((cell) => /^(?:continuous|discrete)$/.test(cell)),
  );
  let question = '';
  return header.map((name, column) => {
    question = name || question;
    const text = worded
      .map(({ cells }) => cells[column] ?? '')
      .find((cell) => cell && !isCode(cell) && !isValue(cell));
    if (!text) return '';
    return (name || !question ? text : `${question}: ${text}`).replace(/\s+/g, ' ');
  });
}
