/** Judges one row of cleaned cells by how it differs from the rows below it. */
import { isMissingValue } from './cells';
import { looksLikeDate } from './parse-date';
import { looksLikeNumber } from './parse-number';
import type { Row } from './source';
import { isUnit } from './units';

const MOST_COLUMNS = 100;
const MOST_ROWS = 150;
const ROWS_A_REPEAT = 10;
const FEWEST_FOR_RANGE = 5;

interface Contrast {
  cell: string;
  /** The filled cells below it. */
  below: string[];
  /** Whether those are mostly numbers or dates. */
  amongValues: boolean;
  /** Whether those are a few labels that repeat. */
  amongLevels: boolean;
}

export function isValue(text: string): boolean {
  return looksLikeNumber(text) || looksLikeDate(text);
}

export function contrast(cells: string[], body: Row[]): Contrast[] {
  const rows = body.slice(0, MOST_ROWS);
  return cells.slice(0, MOST_COLUMNS).map((cell, column) => {
    const below = rows.map((row) => row.cells[column] ?? '').filter((text) => !isMissingValue(text));
    const sample = below.slice(-15);
    const amongValues = sample.length > 0 && 2 * sample.filter(isValue).length >= sample.length;
    const amongLevels = !amongValues && below.length > 0 && 3 * new Set(below).size <= below.length;
    return { cell, below, amongValues, amongLevels };
  });
}

function toNumber(cell: string): number {
  return Number(cell.replace(',', '.'));
}

/** Whether a number lies farther from those below it than they spread. */
function isOutOfRange({ cell, below }: Contrast): boolean {
  const numbers = below.map(toNumber).filter(Number.isFinite);
  const [least, most, value] = [Math.min(...numbers), Math.max(...numbers), toNumber(cell)];
  return numbers.length >= FEWEST_FOR_RANGE && Math.max(least - value, value - most) > most - least;
}

/** Whether a cell is one of its column's levels, or else a phrase or a code above others. */
function blendsIn({ cell, below, amongLevels }: Contrast): boolean {
  const isLike = (pattern: RegExp): boolean => pattern.test(cell) && below.some((text) => pattern.test(text));
  return below.includes(cell) || (!amongLevels && (isLike(/ .* /) || isLike(/[\d.!?@]/)));
}

/** Names such as 0, 1, 2, or years, or the wavelengths of a spectrum. */
function isSeries(cells: string[]): boolean {
  const numbers = cells.filter(looksLikeNumber).map(toNumber);
  const steps = numbers.slice(1).map((value, index) => value - numbers[index]);
  if (steps.length >= 6) return steps.every((step) => step > 0) || steps.every((step) => step < 0);
  return steps.length > 0 && steps.every((step) => step === (steps.length > 1 ? steps[0] || 1 : 1));
}

/** Joined files repeat their header. Such a row is rare, and no other row holds any of its cells. */
function withoutRepeats(cells: string[], body: Row[]): Row[] {
  const others = body.filter((row) => cells.some((cell, column) => row.cells[column] !== cell));
  const sharesCell = (row: Row): boolean => cells.some((cell, column) => row.cells[column] === cell);
  const isRare = others.length >= ROWS_A_REPEAT * (body.length - others.length);
  return cells.length > 1 && isRare && !others.some(sharesCell) ? others : body;
}

export function isHeader(cells: string[], body: Row[]): boolean {
  if (body.length === 0) return !cells.every((cell) => cell === '' || isValue(cell));
  const filled = contrast(cells, withoutRepeats(cells, body)).filter(({ cell }) => !isMissingValue(cell));
  const labels = filled.filter(({ amongValues }) => !amongValues);
  const values = filled.filter(({ cell, amongValues }) => amongValues && isValue(cell)).length;
  const words = filled.length - labels.length - values;
  const recurring = labels.filter(({ cell, below }) => below.includes(cell)).length;
  if (words > values) return true;
  const namesClasses = labels.some(({ amongLevels }) => amongLevels);
  if (words === 0 && values === 0 && namesClasses && labels.every(blendsIn)) return false;
  if (values === 0) return 2 * recurring < labels.length || (labels.length === 2 && recurring === 1);
  if (recurring > 0) return false;
  if (words === values) return true;
  const standsApart = values > 1 && filled.filter(isOutOfRange).length === values;
  if (standsApart && (namesClasses || isSeries(cells))) return true;
  if (!isSeries(cells) || isSeries(body[0].cells)) return false;
  return words > 0 || namesClasses || (values >= 3 && cells.find((cell) => cell !== '') === '0');
}

/** The first column in which a row has a word and the rows below have numbers or dates, or -1. */
export function findWordAboveValues(cells: string[], body: Row[]): number {
  return contrast(cells, body).findIndex(
    ({ cell, amongValues }) => amongValues && !isMissingValue(cell) && !isValue(cell),
  );
}

/** A row of units has units or dashes above numbers, and nothing that could be a value or a label. */
export function isUnitsRow(cells: string[], body: Row[]): boolean {
  const filled = contrast(cells, body).filter(({ cell }) => !/^(?:[-–—]*|units?:?)$/i.test(cell));
  const couldBeData = ({ cell, below, amongValues }: Contrast): boolean =>
    isValue(cell) || below.includes(cell) || (!amongValues && !isUnit(cell));
  const units = filled.filter(({ cell, amongValues }) => amongValues && isUnit(cell)).length;
  if (filled.length === 0) return body.length > 0;
  return 2 * units >= filled.length && !filled.some(couldBeData);
}
