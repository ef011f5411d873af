import { formatCount, formatList, plural, quote, quoteList, sentences } from '../../core/format';
import { LIMITS } from '../../core/limits';
import type { Source } from '../../core/work/source';
import type { StepOf } from '../../core/work/step';
import { stemOf } from '../../core/work/work';
import { positionsWhere } from '../../numerics/arrays/positions';
import { sharedFloat64, sharedInt32 } from '../../numerics/arrays/shared-arrays';
import { cellText, columnNamed, isNumeric, type Column, type Table } from '../../table/table';
import { addColumn, columnForStep } from '../columns';
import { indexKeys, matchKeys, type KeyIndex } from '../keys';
import { tidyLevels } from '../levels';
import { StepRefusal, type StepKind } from '../step-kind';

type Join = StepOf<'join'>;

/** The file's columns but its keys. One whose name the table has, in any letter case, gets the file's name after it. */
export function joinedColumns(
  names: string[],
  others: string[],
  keys: Join['keys'],
  source: Source,
): Join['columns'] {
  const own = new Set(names.map((name) => name.toLowerCase()));
  const taken = new Set([...names, ...others]);
  return others
    .filter((other) => !keys.some((key) => key.other === other))
    .map((other) => {
      if (!own.has(other.toLowerCase())) return { other, name: other };
      let name = `${other} (${stemOf(source.name)})`;
      for (let copy = 2; taken.has(name); copy++) name = `${other} (${stemOf(source.name)} ${copy})`;
      return { other, name };
    });
}

function columnOfFile(file: Table, name: string): Column {
  const column = columnNamed(file, name);
  if (!column) throw new StepRefusal('no-such-column', `${quote(file.name)} has no column ${quote(name)}.`);
  return column;
}

const keyAt = (columns: Column[], row: number): string =>
  columns.map((column) => quote(cellText(column, row) ?? '')).join(', ');

/** A typed row is joined again at every keystroke. */
const lastIndex = new WeakMap<Table, { keys: string; index: KeyIndex }>();

function indexOfFile(file: Table, names: string[], poll: () => void): KeyIndex {
  const [keys, last] = [JSON.stringify(names), lastIndex.get(file)];
  if (last?.keys === keys) return last.index;
  const columns = names.map((name) => columnOfFile(file, name));
  const index = indexKeys(columns, file.rows, poll);
  if (index.repeat) {
    const rows = index.repeat.map((row) => `row ${formatCount(row + 1)} has ${keyAt(columns, row)}`);
    throw new StepRefusal(
      'repeated-key',
      `The key repeats in ${quote(file.name)}, which would multiply rows: ${formatList(rows)}. Add another key column, or keep one row for each key in that file.`,
    );
  }
  lastIndex.set(file, { keys, index });
  return index;
}

function matchedCells(column: Column, matches: Int32Array): Column {
  if (isNumeric(column)) {
    const values = sharedFloat64(matches.length);
    matches.forEach((match, row) => (values[row] = match < 0 ? NaN : column.values[match]));
    return { ...column, values };
  }
  const codes = sharedInt32(matches.length);
  matches.forEach((match, row) => (codes[row] = match < 0 ? -1 : column.codes[match]));
  return tidyLevels({ ...column, codes });
}

function describeMatches({ columns }: Join, keys: Column[], rows: number, unmatched: Int32Array): string {
  const example = unmatched.find((row) => keys.every((key) => cellText(key, row) !== null));
  const such = example === undefined ? '' : `, such as ${keyAt(keys, example)},`;
  return sentences(
    `${formatCount(rows - unmatched.length)} of ${plural(rows, 'row')} matched.`,
    unmatched.length > 0 && `The rest${such} get blanks.`,
    `Adds ${quoteList(
      columns.map(({ name }) => name),
      1,
    )}.`,
  );
}

export const joinStep: StepKind<Join> = {
  describe({ file, keys }) {
    const pairs = keys.map(
      ({ column, other }) => quote(column) + (column === other ? '' : ` = ${quote(other)}`),
    );
    return `Join ${quote(file.source.name)} on ${formatList(pairs)}.`;
  },
  reads: ({ keys }) => keys.map(({ column }) => column),
  renameReads: (step, rename) => ({
    ...step,
    keys: step.keys.map((key) => ({ ...key, column: rename(key.column) })),
  }),
  brings: ({ columns }) => columns.map(({ name }) => name),

  apply(table, step, poll, further) {
    const file = further[step.file.source.id];
    const keys = step.keys.map(({ column }) => columnForStep(table, column));
    const index = indexOfFile(
      file,
      step.keys.map(({ other }) => other),
      poll,
    );
    const matches = matchKeys(keys, table.rows, index, poll);
    const joined = step.columns.reduce((before, { other, name }) => {
      poll();
      return addColumn(before, { ...matchedCells(columnOfFile(file, other), matches), name });
    }, table);
    const unmatched = positionsWhere(table.rows, (row) => matches[row] < 0);
    return { table: joined, unmatched, note: describeMatches(step, keys, table.rows, unmatched) };
  },

  check(before, { columns }, { table, unmatched }) {
    if (columns.length === 0) throw new StepRefusal('bad-value', 'The file has no column besides the key.');
    if (table.columns.length > LIMITS.columns)
      throw new StepRefusal(
        'too-many-columns',
        `The table would have more than ${plural(LIMITS.columns, 'column')}.`,
      );
    if (unmatched?.length === before.rows)
      throw new StepRefusal(
        'no-match',
        'No row has a match. Choose columns that hold the same keys in both files.',
      );
  },
};
