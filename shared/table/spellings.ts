/** When two spellings are one label. */

import { narrow } from './cells';
import { truthOfWord } from './truths';

/** Spaces between digits stay: "1 23" is not "12 3". */
export function foldSpaces(label: string): string {
  return narrow(label)
    .replace(/\s+/g, ' ')
    .replace(/(?<!\d) | (?!\d)/g, '');
}

export function foldCaseAndSpaces(label: string): string {
  return foldSpaces(label).toLowerCase();
}

/** Letters in pairs, as genotypes and credit ratings have them: "Aa", "A/a", "AaBb", "AAA". */
const PAIRED_LETTERS = /^(?:(\p{L})(?:\/?\1)+(?!\/?\1)\P{L}*)+$/iu;
/** A word is typed in small letters, in capitals, or with a first capital. "mM" and "MPa" are none of these. */
const INNER_CAPITAL = /\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}/u;
/** Longer than this, "McDonald" and "iPhone" are words all the same. */
const LONGEST_SYMBOL = 4;
const FEWEST_LETTERS = 3;

const countLetters = (label: string): number => label.match(/\p{L}/gu)?.length ?? 0;

/** Whether a label looks like a symbol, whose letter case is part of its meaning. */
export function isSymbol(label: string): boolean {
  if (PAIRED_LETTERS.test(label)) return true;
  return label.split(/\P{L}+/u).some((word) => word.length <= LONGEST_SYMBOL && INNER_CAPITAL.test(word));
}

function isWord(label: string): boolean {
  return countLetters(label) >= FEWEST_LETTERS || truthOfWord(label) !== undefined;
}

/**
 * Of a column's sets of spellings that differ only in letter case, those that may be meant to. Words are slips.
 * One or two letters ("M", "m") are slips only in a column that has a slip in a word.
 */
export function meantCases(sets: string[][]): string[][] {
  const isCareless = sets.some((set) => !set.some(isSymbol) && isWord(set[0]));
  return sets.filter((set) => set.some(isSymbol) || !isCareless);
}
