import { groups } from 'd3-array';
import { plural, quoteList } from '../core/format';
import type { Warning } from '../core/problem';
import type { Work } from '../core/work/work';

/** The warnings that rest on a guess at what the table means, which the analyst may know better. */
const MATTERS_OF_JUDGEMENT = new Set([
  'id-feature',
  'repeated-id',
  'gives-class-away',
  'missing-code',
  'category-codes',
  'duplicate-rows',
  'looks-like-counts',
  'looks-like-weights',
  'restated',
  'mixed-column',
  'mixed-units',
  'mixed-decimals',
  'possible-codes',
  'unit-signs',
  'stray-cells',
  'similar-labels',
  'letter-case',
  'merged-labels',
  'na-label',
  'partly-labelled',
  'possible-totals',
  'row-weights',
]);
/** Two warnings of a kind are read more easily than a line that stands for them. */
const FEWEST_FOLDED = 3;

export function canBeAccepted({ code }: Warning): boolean {
  return MATTERS_OF_JUDGEMENT.has(code);
}

/** Without those that were answered “That is fine”. */
export function unanswered(warnings: Warning[], { accepted = [] }: Pick<Work, 'accepted'>): Warning[] {
  return warnings.filter(({ message }) => !accepted.includes(message));
}

/** Without those about a column that is not among `used`. */
export function concerning(warnings: Warning[], used: string[]): Warning[] {
  return warnings.filter(({ column }) => column === undefined || used.includes(column));
}

/** The warnings of each line: several of one kind share one. Notes are left out. */
export function linesOfWarnings(warnings: Warning[]): Warning[][] {
  return groups(
    warnings.filter(({ note }) => !note),
    ({ code }) => code,
  ).flatMap(([, alike]) => (alike.length < FEWEST_FOLDED ? alike.map((one) => [one]) : [alike]));
}

export function describeLine([{ message }, ...others]: Warning[]): string {
  if (others.length === 0) return message;
  const columns = others.flatMap(({ column }) => column ?? []);
  return columns.length === others.length
    ? `${message} There are warnings like this for ${quoteList(columns)}.`
    : `${message} There are ${plural(others.length, 'more warning')} like this.`;
}

/** One warning for each line, where there is nothing to click. */
export function foldWarnings(warnings: Warning[]): Warning[] {
  return linesOfWarnings(warnings).map((line) => ({ ...line[0], message: describeLine(line) }));
}
