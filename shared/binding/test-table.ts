import { quote, quoteList } from '../core/format';
import type { Work } from '../core/work/work';
import { columnsNeeded } from '../prepare/lineage';
import { matchColumns } from '../table/matching';
import type { Table } from '../table/table';
import type { ChangeList, Choice } from './change';
import type { DoneWork } from './done-work';

function lackedBy(test: Table, { steps, task }: Pick<Work, 'steps' | 'task'>): string[] {
  const needed = [...columnsNeeded(steps, [task.target, ...task.features])];
  const found = matchColumns(
    needed.map((name) => ({ name })),
    test.columns.map(({ name }) => name),
  );
  return needed.filter((_, at) => found[at] === undefined);
}

/** Whether the work's test table stays. `now` is the work on `table`. */
export function keepsTestTable(
  { work, further }: DoneWork,
  table: Table,
  now: Pick<Work, 'steps' | 'task'>,
  list: ChangeList,
): boolean {
  if (!work.test) return false;
  const test = further[work.test.source.id];
  const name = quote(work.test.source.name);
  if (test.hash === table.hash && test.reading.sheet === table.reading.sheet) {
    list.note('test-table-used', `${name} is now learned from, so it is no longer the test table.`);
    return false;
  }
  const lacking = lackedBy(test, now);
  const remove: Choice = { do: 'without', what: 'test', label: 'Go on without a test table' };
  const answer =
    lacking.length > lackedBy(test, work).length
      ? list.ask('test-table-misfit', `The test table, ${name}, lacks ${quoteList(lacking)}.`, [remove])
      : list.ask('file-kept', `${name} is still the test table.`, [remove], 'Keep it');
  return answer === undefined;
}
