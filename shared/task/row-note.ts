import { plural } from '../core/format';
import type { Warning } from '../core/problem';

/** Says what became of `count` rows, if there are any. */
export function rowNote(code: string, count: number, one: string, many: string): Warning[] {
  return count === 0
    ? []
    : [{ code, note: true, message: `${plural(count, 'row')} ${count === 1 ? one : many}.` }];
}
