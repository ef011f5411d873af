import { formatList, plural, quote } from '../core/format';
import type { ColumnKind, ReadingOptions } from '../core/work/reading';
import type { Work } from '../core/work/work';
import { columnsNeeded } from '../prepare/lineage';
import { matchColumns } from '../table/matching';
import { columnsByName, isEmpty, isNumeric, type Column, type Table } from '../table/table';
import type { ChangeList, Choice } from './change';
import type { DoneWork, Names } from './done-work';
import { likelyRenames } from './renames';
import { neededByStep } from './steps';

const HOLDS: Record<ColumnKind, string> = {
  number: 'numbers',
  date: 'dates',
  category: 'labels',
  text: 'labels',
};

export const holdsAlike = (one: Column, other: Column): boolean => HOLDS[one.kind] === HOLDS[other.kind];

/** What needs which of the file's columns. */
function usesOf({ task, steps }: Work): [use: string, columns: Set<string>][] {
  const order = task.validation.plan === 'ordered' ? task.validation.by : undefined;
  const behind = (names: (string | null | undefined)[], place = steps.length): Set<string> =>
    columnsNeeded(
      steps.slice(0, place),
      names.filter((name) => typeof name === 'string'),
    );
  return [
    ['the target', behind([task.target])],
    ['the features', behind(task.features)],
    ['the groups', behind([task.group])],
    ['the weights', behind([task.weights?.column])],
    ['the order of the split', behind([order])],
    ...steps.map((step, place): [string, Set<string>] => [
      `step ${place + 1}`,
      behind(neededByStep(step), place),
    ]),
  ];
}

/** Answers with the kind to read the column as, if that was chosen. */
function bindKind(was: Column, now: Column, isUsed: boolean, list: ChangeList): ColumnKind | undefined {
  const name = quote(now.name);
  const accept: Choice = { do: 'accept', what: now.name, label: 'Take it as it is now' };
  if (isEmpty(now)) {
    if (isUsed && !isEmpty(was)) list.ask('column-empty', `${name} is now empty.`, [accept]);
    return undefined;
  }
  if (isEmpty(was) || holdsAlike(was, now)) return undefined;
  const word = isNumeric(now) ? undefined : now.levels.find((level) => !Number.isFinite(Number(level)));
  const message = `${name} held ${HOLDS[was.kind]}, and now holds ${HOLDS[now.kind]}${word ? ` such as ${quote(word.slice(0, 40))}` : ''}.`;
  const label = `Read it as ${HOLDS[was.kind]}${isNumeric(was) ? ', and all else as blank' : ''}`;
  const asBefore: Choice = { do: 'kind', what: `${now.name}=${was.kind}`, label };
  if (!isUsed) list.note('kind-changed', `${message} Nothing uses it.`);
  return isUsed && list.ask('kind-changed', message, [asBefore, accept]) === asBefore ? was.kind : undefined;
}

/** Adds the columns that were renamed to `names`. Until there is an answer, the likely one shows what else would change. */
function bindGone(
  { work, asRead }: DoneWork,
  table: Table,
  names: Names,
  list: ChangeList,
  poll: () => void,
): void {
  const uses = usesOf(work);
  const matched = new Set(names.values());
  const gone = asRead.columns.filter(({ name }) => !names.has(name));
  const spare = table.columns.filter(({ name }) => !matched.has(name));
  const likely = likelyRenames(asRead, gone, table, spare, poll);
  const [taken, guesses] = [new Set<string>(), new Map<string, string>()];
  for (const column of gone) {
    poll();
    const { name } = column;
    const needs = uses.filter(([, columns]) => columns.has(name)).map(([use]) => use);
    if (needs.length === 0) {
      list.note('column-gone', `${quote(name)} is gone. Nothing used it.`);
      continue;
    }
    const guess = spare.find((other) => other === likely.get(column) && !taken.has(other.name));
    const others = spare.filter((other) => other !== guess && !taken.has(other.name));
    const choices = [guess ?? [], others].flat().map((other): Choice & { to?: string } => ({
      do: 'rename',
      what: `${name}=${other.name}`,
      label: `It is now ${quote(other.name)}`,
      to: other.name,
      ...(other === guess && { isLikely: true }),
    }));
    if (!uses[0][1].has(name)) choices.push({ do: 'drop', what: name, label: 'Go on without it' });
    const found = guess ? `seems to be called ${quote(guess.name)} now` : 'is gone';
    const answer = list.ask(
      guess ? 'column-renamed' : 'column-gone',
      `${quote(name)} ${found}. It is needed for ${formatList(needs)}.`,
      choices,
    );
    if (answer?.to !== undefined) {
      taken.add(answer.to);
      names.set(name, answer.to);
    }
    if (!answer && guess) guesses.set(name, guess.name);
  }
  for (const [name, guess] of guesses) if (!taken.has(guess)) names.set(name, guess);
}

/** Finds the old file's columns in `table`, which was read by `options`. `reading` has the chosen kinds under the new names. */
export function bindColumns(
  before: DoneWork,
  table: Table,
  options: ReadingOptions,
  list: ChangeList,
  poll: () => void,
): { names: Names; reading: ReadingOptions } {
  const { work, asRead } = before;
  const columns = columnsByName(table);
  const names: Names = new Map();
  matchColumns(asRead.columns, [...columns.keys()]).forEach((found, place) => {
    if (found !== undefined) names.set(asRead.columns[place].name, found);
  });
  const respelled = [...names]
    .filter(([was, now]) => was !== now)
    .map(([was, now]) => `${quote(was)} is ${quote(now)}`);
  if (respelled.length > 0)
    list.note('column-respelled', `Apart from letter case and spaces, ${formatList(respelled)}.`);
  if (
    asRead.reading.headerRow === 0 &&
    table.reading.headerRow === 0 &&
    columns.size !== asRead.columns.length
  )
    list.ask(
      'columns-moved',
      `The columns have no names, and there are ${columns.size} in place of ${plural(asRead.columns.length, 'column')}, so they may have moved.`,
      [{ do: 'accept', what: 'places', label: 'Match them by their places' }],
    );
  bindGone(before, table, names, list, poll);

  const current = (name: string): string[] => [names.get(name) ?? name].filter((now) => columns.has(now));
  const kinds = new Map(
    options.kinds?.flatMap(({ column, kind }) => current(column).map((now) => [now, kind] as const)),
  );
  const uses = usesOf(work);
  for (const was of asRead.columns) {
    const now = columns.get(names.get(was.name) ?? '');
    if (!now || (kinds.has(now.name) && !isEmpty(now))) continue;
    const needs = uses.filter(([, used]) => used.has(was.name));
    // Classes are the same whether they are typed as numbers or as words.
    if (was.name === work.task.target && needs.length === 1) continue;
    const kind = bindKind(was, now, needs.length > 0, list);
    if (kind) kinds.set(now.name, kind);
  }
  const reading = { ...options };
  if (options.kinds || kinds.size > 0) reading.kinds = [...kinds].map(([column, kind]) => ({ column, kind }));
  if (options.mergeCase) reading.mergeCase = options.mergeCase.flatMap(current);
  return { names, reading };
}
