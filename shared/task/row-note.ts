import { plural, quote } from '../core/format';
import type { Warning } from '../core/problem';
import { describeRemoval } from '../prepare/rows';
import type { Table } from '../table/table';

/** Says what became of `count` rows, if there are any. */
export function rowNote(code: string, count: number, one: string, many: string): Warning[] {
  return count === 0
    ? []
    : [{ code, note: true, message: `${plural(count, 'row')} ${count === 1 ? one : many}.` }];
}

/** A note for each preparing step that removed rows. */
export function removalNotes({ removals = [] }: Table): Warning[] {
  return removals
    .filter(({ rows }) => rows > 0)
    .map((removal) => {
      const { step } = removal;
      const subject =
        step.do === 'filter' ? `The filter on ${quote(step.column)}` : 'The step against copies';
      return { code: 'rows-removed', note: true, message: `${subject} removed ${describeRemoval(removal)}.` };
    });
}
