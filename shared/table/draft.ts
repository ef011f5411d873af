import { formatCount, formatList, plural, quote } from '../core/format';
import type { Warning } from '../core/problem';
import type { ColumnKind } from '../core/work/reading';
import { cleanText, excerpt } from './cells';
import type { Occurrence } from './decimal';
import type { RawColumn } from './raw-column';
import type { ReadContext } from './source';

/** A column on its way to a kind. */
export interface Draft {
  name: string;
  raw: RawColumn;
  rows: number;
  /** The kind that the user asked for, or that the file declares. */
  chosen?: ColumnKind;
  /** The file declares the labels, so two that differ in letter case are meant to. */
  exactLabels: boolean;
  /** The file's value labels, in the order of their codes. */
  levelOrder?: string[];
}

/** A column's distinct texts, cleaned, in order of appearance. */
export function* occurrences(
  { spellings }: RawColumn,
  { tick }: ReadContext,
): Generator<Occurrence & { index: number }> {
  for (let index = 0; index < spellings.size; index++) {
    tick();
    const [count, line] = [spellings.counts[index], spellings.lines[index]];
    if (count > 0) yield { index, text: cleanText(spellings.text(index)), count, line };
  }
}

const NAMED = 5;

/** Counts cells of one sort, and keeps the first few to name them. */
export class Tally {
  cells = 0;
  distinct = 0;
  readonly first: Occurrence[] = [];

  add(cell: Occurrence): void {
    this.cells += cell.count;
    if (++this.distinct <= NAMED) this.first.push(cell);
  }

  describe(): string {
    const named = this.first.map(({ text, count, line }) => {
      const others = count > 1 ? ` and ${plural(count - 1, 'other')}` : '';
      return `${quote(excerpt(text))} (line ${formatCount(line)}${others})`;
    });
    return formatList(
      this.distinct > NAMED ? [...named, `${formatCount(this.distinct - NAMED)} more`] : named,
    );
  }
}

/** Few enough to be slips: one cell in 20, or in a short column two cells, each against two values. */
export function areFew(strays: number, values: number): boolean {
  return strays <= Math.max(values / 19, Math.min(2, values / 2));
}

export function describeStrays(name: string, kind: 'number' | 'date', strays: Tally): Warning {
  const cells = plural(
    strays.cells,
    `cell that is not a ${kind} counts`,
    `cells that are not ${kind}s count`,
  );
  return {
    code: 'stray-cells',
    message: `In column ${quote(name)}, ${cells} as missing: ${strays.describe()}.`,
  };
}
