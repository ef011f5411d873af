export const CODE_OF_A = 65;
export const LETTERS = 26;

/** A sheet's name for the column with this index: A, …, Z, AA. */
export function columnLetters(column: number): string {
  const last = String.fromCharCode(CODE_OF_A + (column % LETTERS));
  return column < LETTERS ? last : columnLetters(Math.floor(column / LETTERS) - 1) + last;
}
