import { cleanText, isMissingValue } from '@shared/table/cells';
import { isValue } from '@shared/table/header';
import { splitPlainly } from './dialect';
import type { Scanner } from './scanner';

/** Whether a cell has quotes or escapes that the right quoting would have taken off. */
function hasLeftovers(scanner: Scanner, cell: number): boolean {
  const text = scanner.text(cell);
  return text.includes('\\"') || (!scanner.isQuoted(cell) && /^ *"|^ *'.*' *$/s.test(text));
}

/**
 * How strongly the lines inside the current row's cells look like rows of their own. Each with the table's
 * number of cells counts 1, or 2 if it has numbers under the row's numbers, or 0 if it has words there.
 */
export function rowsInCells(scanner: Scanner, width: number): number {
  if (scanner.breaks === 0 || width < 2) return 0;
  const [top, ...others] = scanner
    .lines()
    .map((line) => splitPlainly(line, scanner.dialect.separator).map(cleanText));
  const numeric = top.slice(0, width).flatMap((cell, column) => (isValue(cell) ? [column] : []));
  let evidence = 0;
  for (const cells of others.filter(({ length }) => length === width)) {
    const below = numeric.map((column) => cells[column]).filter((cell) => !isMissingValue(cell));
    if (below.every(isValue)) evidence += below.length > 0 ? 2 : 1;
  }
  return evidence;
}

/** What speaks against the current row's being split rightly, in a table of `width` columns. */
export function misfit(scanner: Scanner, width: number): number {
  if (scanner.isBlankFrom(0)) return 0;
  let against = rowsInCells(scanner, width);
  if (scanner.count < width || !scanner.isBlankFrom(width)) against += 2;
  for (let cell = 0; cell < scanner.count; cell++) {
    if (Number.isNaN(scanner.numbers[cell]) && hasLeftovers(scanner, cell)) against++;
  }
  return against;
}
