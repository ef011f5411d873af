import { plural, quote, quoteList, sentences } from '../../core/format';
import { LIMITS } from '../../core/limits';
import type { StepOf } from '../../core/work/step';
import { sharedFloat64 } from '../../numerics/arrays/shared-arrays';
import { levelMatcher, matchColumns, nameMatcher } from '../../table/matching';
import {
  isEmpty,
  isNumeric,
  namesOf,
  type Column,
  type LabelColumn,
  type NumericColumn,
  type Table,
} from '../../table/table';
import { plainKey } from '../keys';
import { codeFor, tidyLevels } from '../levels';
import { StepRefusal, type StepKind } from '../step-kind';

const isNumeral = (level: string): boolean => Number.isFinite(Number(level));

function blankLike({ kind, name, description }: Column, rows: number): Column {
  return kind === 'number' || kind === 'date'
    ? { kind, name, description, values: new Float64Array(rows).fill(NaN) }
    : { kind, name, description, levels: [], codes: new Int32Array(rows).fill(-1) };
}

/** Numbers as the codes that the table has in that column, where 7 may be "007". */
function asCodes({ name, values }: NumericColumn, { levels }: LabelColumn): LabelColumn {
  const codeOf = new Map<number, number>();
  const codes = Int32Array.from(values, (value) => (Number.isNaN(value) ? -1 : codeFor(codeOf, value)));
  const spell = nameMatcher(levels, plainKey);
  return {
    kind: 'category',
    name,
    codes,
    levels: [...codeOf.keys()].map(String).map((code) => spell(code) ?? code),
  };
}

function stackLabels(top: LabelColumn, bottom: LabelColumn, ignoresCase: boolean): LabelColumn {
  const spell = top.kind === 'category' ? levelMatcher(top.levels, ignoresCase) : undefined;
  const codeOf = new Map(top.levels.map((level, code) => [level, code]));
  const newCodes = bottom.levels.map((typed) => codeFor(codeOf, spell?.(typed) ?? typed));
  const codes = new Int32Array(top.codes.length + bottom.codes.length);
  codes.set(top.codes);
  bottom.codes.forEach((code, row) => (codes[top.codes.length + row] = code < 0 ? -1 : newCodes[code]));
  return tidyLevels({ ...top, levels: [...codeOf.keys()], codes });
}

function describeContents(column: Column): string {
  if (isNumeric(column)) return `${column.kind}s`;
  return `text such as ${quote(column.levels.find((level) => !isNumeral(level)) ?? column.levels[0])}`;
}

function stack(table: Table, own: Column, file: Table, other: Column | undefined): Column {
  // An empty column has no kind of its own.
  const bottom = other && !isEmpty(other) ? other : blankLike(own, file.rows);
  const top = isEmpty(own)
    ? blankLike({ ...bottom, name: own.name, description: own.description }, table.rows)
    : own;
  if (isNumeric(top) && isNumeric(bottom) && top.kind === bottom.kind) {
    const values = sharedFloat64(table.rows + file.rows);
    values.set(top.values);
    values.set(bottom.values, table.rows);
    return { ...top, values };
  }
  if (!isNumeric(top)) {
    const ignoresCase = table.reading.mergeCase?.includes(top.name) ?? false;
    if (!isNumeric(bottom)) return stackLabels(top, bottom, ignoresCase);
    if (bottom.kind === 'number' && top.levels.every(isNumeral))
      return stackLabels(top, asCodes(bottom, top), ignoresCase);
  }
  throw new StepRefusal(
    'wrong-kind',
    `${quote(own.name)} holds ${describeContents(top)} in ${quote(table.name)}, but ${describeContents(bottom)} in ${quote(file.name)}. If that stands for a blank, name it as a missing marker; otherwise make the two columns alike.`,
  );
}

export const appendStep: StepKind<StepOf<'append'>> = {
  describe: ({ file }) => `Append the rows of ${quote(file.source.name)}.`,
  reads: () => [],
  renameReads: (step) => step,

  apply(table, step, poll, further) {
    if (table.removals?.some((earlier) => earlier.step.do !== 'append'))
      throw new StepRefusal(
        'append-first',
        'Rows are appended before the other steps, so that those treat all rows alike.',
      );
    const file = further[step.file.source.id];
    const rows = table.rows + file.rows;
    if (rows > LIMITS.rows)
      throw new StepRefusal('too-many-rows', `The table would have more than ${plural(LIMITS.rows, 'row')}.`);
    const names = namesOf(file);
    const found = matchColumns(table.columns, names);
    if (found.every((name) => name === undefined))
      throw new StepRefusal('no-such-column', `It has none of the table’s columns, but ${quoteList(names)}.`);
    const columns = table.columns.map((column, place) => {
      poll();
      return stack(
        table,
        column,
        file,
        file.columns.find(({ name }) => name === found[place]),
      );
    });
    const lacking = table.columns.filter((_, place) => found[place] === undefined).map(({ name }) => name);
    const spare = names.filter((name) => !found.includes(name));
    const note = sentences(
      `Adds ${plural(file.rows, 'row')}.`,
      lacking.length > 0 &&
        `Only the table has ${quoteList(lacking, 12)}, so the added rows are blank there.`,
      spare.length > 0 && `Only this file has ${quoteList(spare, 12)}, which the table does not take.`,
    );
    return { table: { ...table, rows, columns }, note };
  },
};
