import { quote, quoteList } from '../core/format';
import type { ReadingOptions } from '../core/work/reading';
import type { TableFile } from '../core/work/source';
import type { Work } from '../core/work/work';
import { holdsRowsOf } from '../monitor/shared-rows';
import { columnsNeeded } from '../prepare/lineage';
import { matchColumnNames } from '../table/matching';
import { namesOf, type Table } from '../table/table';
import type { ChangeList, Choice } from './change';
import { underOldNames, type DoneWork, type Names } from './done-work';

function lackedBy(names: string[], { steps, task }: Pick<Work, 'steps' | 'task'>): string[] {
  const needed = [...columnsNeeded(steps, [task.target, ...task.features])];
  const found = matchColumnNames(needed, names);
  return needed.filter((_, at) => found[at] === undefined);
}

/** From a file's `own` names to the table's new ones, where the two no longer match. */
function renamesIn(own: string[], names: Names): Names {
  const [was, now] = [names.keys(), names.values()].map((side) => matchColumnNames([...side], own));
  return new Map(
    [...names.values()].flatMap((name, at) =>
      was[at] !== undefined && now[at] === undefined ? [[was[at], name]] : [],
    ),
  );
}

function withRenames(reading: ReadingOptions, renames: Names): ReadingOptions {
  if (renames.size === 0) return reading;
  const { names = [], kinds, mergeCase } = reading;
  const current = (name: string): string => renames.get(name) ?? name;
  const first = [...renames].filter(([column]) => !names.some(({ name }) => name === column));
  return {
    ...reading,
    names: [
      ...names.map(({ column, name }) => ({ column, name: current(name) })),
      ...first.map(([column, name]) => ({ column, name })),
    ],
    ...(kinds && { kinds: kinds.map(({ column, kind }) => ({ column: current(column), kind })) }),
    ...(mergeCase && { mergeCase: mergeCase.map(current) }),
  };
}

/** The work's test table with its columns under the new `names`, if it stays. `now` is the work on `table`. */
export function bindTestTable(
  { work, further }: DoneWork,
  table: Table,
  names: Names,
  now: Pick<Work, 'steps' | 'task'>,
  list: ChangeList,
  poll: () => void,
): TableFile | undefined {
  if (!work.test) return undefined;
  const { source, reading } = work.test;
  const name = quote(source.name);
  if (holdsRowsOf(underOldNames(table, names), further[source.id], work, poll)) {
    list.note(
      'test-table-used',
      `The models will learn from the rows of ${name}, so it can no longer be the test table.`,
    );
    return undefined;
  }
  const own = namesOf(further[source.id]);
  const renames = renamesIn(own, names);
  const lacking = lackedBy(
    own.map((column) => renames.get(column) ?? column),
    now,
  );
  const remove: Choice = { do: 'without', what: 'test', label: 'Go on without a test table' };
  const answer =
    lacking.length > lackedBy(own, work).length
      ? list.ask('test-table-misfit', `The test table, ${name}, lacks ${quoteList(lacking)}.`, [remove])
      : list.ask('file-kept', `${name} is still the test table.`, [remove], 'Keep it');
  return answer ? undefined : { source, reading: withRenames(reading, renames) };
}
