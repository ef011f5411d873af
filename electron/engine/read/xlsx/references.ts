import { CODE_OF_A, LETTERS } from '@shared/table/column-letters';

/** From 0, of a reference such as "AB12". */
export function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= CODE_OF_A; at++)
    column = LETTERS * column + reference.charCodeAt(at) - CODE_OF_A + 1;
  return column - 1;
}
