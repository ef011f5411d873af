import { greatest } from 'd3-array';
import { isNumeric, type Column } from './table';

const LEVELS_SEARCHED = 1000;
const LONGEST_WORD = 20;

const beyondAscii = (word: string): number => new Set(word.match(/[^ -~]/gu)).size;

/** The word among the names and labels that best shows whether a code page is the right one. */
export function decodedWord(columns: Column[]): string | undefined {
  const words = columns
    .flatMap((column) => [column.name, ...(isNumeric(column) ? [] : column.levels.slice(0, LEVELS_SEARCHED))])
    .flatMap((text) => (/[^ -~]/.test(text) ? text.split(/\s+/) : []))
    .map((word) => [...word].slice(0, LONGEST_WORD).join(''))
    .filter(beyondAscii);
  return greatest(words, beyondAscii);
}
