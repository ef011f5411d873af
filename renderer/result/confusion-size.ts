/** A larger table of counts cannot be read, and takes seconds to lay out. */
const MOST_TABULATED = 30;

export function isPictured(classes: string[]): boolean {
  return classes.length > MOST_TABULATED;
}
