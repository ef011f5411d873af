import { max, range, sort } from 'd3-array';
import type { Grid } from './grid';

/** A number's whole part, and then what follows it: decimals, a unit, or the rest of an interval. */
const NUMBER = /^[<>]?[-+−]?\d[\d,]*((?:[-+−–±\d.,%()[\]<> e]|to)*)$/;

/** What follows the whole part, with 0 for every digit, since all are as wide. Null for words. */
function tailOf(cell: string): string | null {
  return NUMBER.exec(cell)?.[1].replace(/\d/g, '0') ?? null;
}

function columnPadding(cells: string[]): string[] {
  const tails = cells.map(tailOf);
  // Counts, means and medians in one column have no point in common, and read best flush right.
  const shapes = new Set(tails.flatMap((tail) => tail?.replace(/[^([]/g, '') ?? []));
  if (shapes.size > 1) return cells.map(() => '');
  const count = (tail: string | null, character: string): number => (tail ?? '').split(character).length - 1;
  const widest = Array.from(new Set(tails.join('')), (character) => ({
    character,
    most: max(tails, (tail) => count(tail, character)) ?? 0,
  }));
  return tails.map((tail) =>
    tail === null
      ? ''
      : widest.map(({ character, most }) => character.repeat(most - count(tail, character))).join(''),
  );
}

/**
 * For each column and row, the characters that the cell lacks after its decimal point. Drawn unseen after
 * a right-aligned number, they put the points in line in any font whose digits are equally wide.
 */
export function decimalPadding({ head, rows, nameColumns }: Grid): string[][] {
  return range(head.length).map((column) =>
    columnPadding(rows.map((cells) => (column < nameColumns ? '' : (cells.at(column) ?? '')))),
  );
}

/** A column's heading is padded as its middling cell is, so that it ends where most of the numbers do. */
export function headPadding(padding: string[]): string {
  return sort(padding, ({ length }) => length).at((padding.length - 1) >> 1) ?? '';
}
