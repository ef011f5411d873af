import type { Quoting } from '@shared/core/work/reading';
import { APOSTROPHE, BACKSLASH, NO_BYTE, QUOTE } from './bytes';

/** How a text is split into cells. */
export interface Dialect {
  /** One character, or one of `WHITESPACE_SEPARATORS`. */
  separator: string;
  quoting: Quoting;
}

/** The byte that encloses a cell, the one that escapes another, and a pattern that captures what is escaped. */
export const QUOTE_RULES: Record<Quoting, { quote: number; escape: number; escapes: RegExp }> = {
  doubled: { quote: QUOTE, escape: NO_BYTE, escapes: /"(")/g },
  backslash: { quote: QUOTE, escape: BACKSLASH, escapes: /(?:\\|"(?="))([^\p{L}\d])/gu },
  single: { quote: APOSTROPHE, escape: BACKSLASH, escapes: /(?:\\|'(?='))(['\\])/g },
  none: { quote: NO_BYTE, escape: NO_BYTE, escapes: /"(")/g },
  'one-line': { quote: QUOTE, escape: NO_BYTE, escapes: /"(")/g },
};

/** Where a run of blanks is one separator, an empty cell leaves no trace. */
export function joinsRuns(separator: string): boolean {
  return separator === 'spaces' || separator === 'tabs';
}

/** Splits a line with no regard to quotes. */
export function splitPlainly(line: string, separator: string): string[] {
  if (!joinsRuns(separator)) return line.split(separator);
  return line.trim().split(separator === 'tabs' ? /\t+/ : /[ \t]+/);
}
