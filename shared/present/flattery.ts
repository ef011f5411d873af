/** Questions that only the analyst can answer, about what may make held-out scores too good. */

import { sum } from 'd3-array';
import { quote } from '../core/format';
import type { Warning } from '../core/problem';
import type { Task } from '../core/work/task';
import type { Importance } from '../explain/importance';
import type { TableSummary } from './table-summary';

const LATEST_SHARE = 0.25;
/** Among fewer, one is bound to lead. */
const FEWEST_FEATURES = 4;

/** Where the table has a date, but the rows are held out at random. */
export function askAboutTime({ columns }: TableSummary, { validation }: Task): Warning[] {
  const date = columns.find(({ kind, numbers }) => kind === 'date' && numbers && numbers.min < numbers.max);
  if (!date || validation.plan === 'ordered' || validation.plan === 'none') return [];
  const message = `Will the model be used on later rows? These scores come from rows of all dates, and later rows are often harder.`;
  const task: Partial<Task> = { validation: { plan: 'ordered', share: LATEST_SHARE, by: date.name } };
  return [
    {
      code: 'has-date',
      message,
      remedy: { label: `Validate on the latest rows by ${quote(date.name)}`, task },
      note: true,
    },
  ];
}

/** Where one feature matters more than all others together. */
export function askAboutLeakage({ sets, total }: Importance): Warning[] {
  const [top, ...rest] = sets;
  if (total < FEWEST_FEATURES || top.features.length > 1) return [];
  if (top.rise <= sum(rest, ({ rise }) => Math.max(0, rise))) return [];
  const message = `Was ${quote(top.features[0])} known before the outcome? The model rests mostly on it. If it was not, untick it on Models, since it flatters every score.`;
  return [{ code: 'one-feature', message, note: true }];
}
