import { quote, quoteList } from '../core/format';
import { columnNamed, isNumeric, type Column, type Table } from '../table/table';
import { StepRefusal, type AppliedStep } from './step-kind';

const KIND_WORDS = { category: 'labels', text: 'text', date: 'dates' };

export function columnForStep(table: Table, name: string): Column {
  const column = columnNamed(table, name);
  if (!column) throw new StepRefusal('no-such-column', `There is no column ${quote(name)}.`);
  return column;
}

export function numbersOf(column: Column): Float64Array {
  if (column.kind === 'number') return column.values;
  // An empty column has no kind of its own.
  if (!isNumeric(column) && column.levels.length === 0)
    return new Float64Array(column.codes.length).fill(NaN);
  throw new StepRefusal(
    'not-numbers',
    `${quote(column.name)} holds ${KIND_WORDS[column.kind]}, not numbers.`,
  );
}

/** For a refusal of a level that the column lacks. */
export function describeLevels(name: string, levels: string[]): string {
  return levels.length === 0 ? `${quote(name)} is empty` : `${quote(name)} has ${quoteList(levels, 8)}`;
}

function checkName(name: string, others: Column[]): void {
  if (name.trim() === '') throw new StepRefusal('bad-value', 'A column needs a name.');
  if (others.some((other) => other.name === name))
    throw new StepRefusal('name-clash', `There is already a column ${quote(name)}.`);
}

export function changeColumn(table: Table, name: string, change: (column: Column) => Column): AppliedStep {
  const column = columnForStep(table, name);
  const changed = change(column);
  checkName(
    changed.name,
    table.columns.filter((other) => other !== column),
  );
  return { table: { ...table, columns: table.columns.map((other) => (other === column ? changed : other)) } };
}

export function addColumn(table: Table, column: Column): Table {
  checkName(column.name, table.columns);
  return { ...table, columns: [...table.columns, column] };
}
