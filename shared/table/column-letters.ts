const CODE_OF_A = 65;
const LETTERS = 26;

/** A sheet's name for the column with this index: A, …, Z, AA. */
export function columnLetters(column: number): string {
  const last = String.fromCharCode(CODE_OF_A + (column % LETTERS));
  return column < LETTERS ? last : columnLetters(Math.floor(column / LETTERS) - 1) + last;
}

/** The index of the column of a cell such as "AB12". */
export function columnOfReference(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= CODE_OF_A; at++)
    column = LETTERS * column + reference.charCodeAt(at) - CODE_OF_A + 1;
  return column - 1;
}
