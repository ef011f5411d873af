import { sum } from 'd3-array';
import { formatCount, plural, quote } from '../core/format';
import { LIMITS } from '../core/limits';
import { Problem, type Remedy, type Warning } from '../core/problem';
import type { RowWeights, Task } from '../core/work/task';
import { sharedInt32 } from '../numerics/arrays/shared-arrays';
import { effectiveCount } from '../numerics/statistics/weighted';
import type { Column, Table } from '../table/table';
import { UNWEIGHT } from './remedies';

export function holdsWholeNumbers(column: Column): boolean {
  return column.kind === 'number' && column.values.every((value) => !(Math.abs(value % 1) > 0));
}

function asSurvey(column: string): Remedy {
  return { label: 'Take them as survey weights', task: { weights: { column, as: 'survey' } } };
}

function weightColumn(table: Table, { target, group }: Task, name: string): Float64Array {
  const refusal = (reason: string): Problem =>
    new Problem('bad-weights', `${quote(name)} ${reason}, so it cannot weight the rows.`, UNWEIGHT);
  const column = table.columns.find((candidate) => candidate.name === name);
  if (!column) throw refusal('is not in the table');
  if (name === target) throw refusal('is the target');
  if (name === group) throw refusal('groups the rows');
  if (column.kind !== 'number') throw refusal(`holds ${column.kind === 'date' ? 'dates' : 'text'}`);
  return column.values;
}

/** The weight of each of the table's rows, if the task has weights. Those of `rows` are checked. */
export function checkedWeights(table: Table, task: Task, rows: Int32Array): Float64Array | undefined {
  if (!task.weights) return undefined;
  const { column, as } = task.weights;
  const values = weightColumn(table, task, column);
  const refuse = (isBad: (value: number) => boolean, fault: string, rule: string, remedy: Remedy): void => {
    const { length } = rows.filter((row) => isBad(values[row]));
    if (length > 0)
      throw new Problem(
        'bad-weights',
        `${quote(column)} ${fault} in ${plural(length, 'row')}. ${rule}`,
        remedy,
      );
  };
  const label = 'Drop those rows';
  refuse(Number.isNaN, 'has no number', 'Every row needs a weight.', {
    label,
    step: { do: 'filter', column, test: 'is not missing', value: '' },
  });
  refuse((value) => value < 0, 'is negative', 'A weight must be 0 or more.', {
    label,
    step: { do: 'filter', column, test: '≥', value: '0' },
  });
  if (as === 'counts')
    refuse((value) => !Number.isInteger(value), 'has a fraction', 'A count must be whole.', asSurvey(column));
  return values;
}

/** Each row as often as its count says. All that follows then sees just what it would in the longer table. */
export function repeatRows(rows: Int32Array, counts: Float64Array, column: string): Int32Array {
  const total = sum(rows, (row) => counts[row]);
  if (total > LIMITS.rows) {
    const message = `The counts in ${quote(column)} add up to more than ${formatCount(LIMITS.rows)} rows, which is the most that Sepal takes.`;
    throw new Problem('too-large', message, asSurvey(column));
  }
  const repeated = sharedInt32(total);
  let next = 0;
  for (const row of rows) repeated.fill(row, next, (next += counts[row]));
  return repeated;
}

/** Of `places` among rising `rows`, the first for each of the table's rows, which counts may repeat. */
export function oncePerRow(places: Int32Array, rows: Int32Array): Int32Array {
  return places.filter((place, at) => at === 0 || rows[place] !== rows[places[at - 1]]);
}

/** Says how the weights of the rows in use are taken. */
export function weightsNote({ column, as }: RowWeights, weights: Float64Array): Warning {
  const rows = plural(weights.length, 'row');
  if (as === 'counts') {
    const total = sum(weights);
    const message = `${quote(column)} is taken as counts, so the ${rows} in use stand for ${formatCount(total)}.`;
    return { code: 'row-counts', message, note: true };
  }
  const message = `${quote(column)} is taken as survey weights, which leave the ${rows} as precise as about ${formatCount(effectiveCount(weights))} equal ones. Fits and scores are weighted; summaries of the table are not.`;
  return { code: 'survey-weights', message, note: true };
}

export function describeWeights({ column, as }: RowWeights): string {
  return as === 'counts'
    ? `Each row counts as often as ${quote(column)} says.`
    : `Fits and scores are weighted by ${quote(column)}, scaled to a mean of 1.`;
}
