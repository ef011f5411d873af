/** What makes a step a mistake on the table that it is chosen for, though not on new rows to predict. */

import { formatCount, quote, quoteList } from '../core/format';
import { positionsWhere } from '../numerics/arrays/positions';
import type { Column, Table } from '../table/table';
import { levelsOf, numbersOf } from './columns';
import { columnAfter } from './describe';
import { refusal } from './refusal';
import type { StepOf } from '../core/work/step';

export function checkMerge(column: Column, step: StepOf<'merge'>): void {
  const [into, rest] = [step.into.trim(), step.rest?.trim()];
  if (into === '' || rest === '') throw refusal(step, 'bad-value', 'A level needs a name.');
  if (into === rest) throw refusal(step, 'name-clash', 'The two levels need different names.');
  const { levels } = levelsOf(column, step);
  const merged = new Set(step.levels);
  if (levels.some((level) => merged.has(level))) return;
  const has = levels.length === 0 ? 'is empty' : `has ${quoteList(levels, 8)}`;
  throw refusal(step, 'no-such-level', `None of those levels occurs: ${quote(column.name)} ${has}.`);
}

export function checkCut(column: Column, step: StepOf<'cut'>): void {
  const values = numbersOf(column, step);
  const [low, high] = [values.some((value) => value < step.at), values.some((value) => value >= step.at)];
  if (low && high) return;
  const side = low ? `${step.at} or more` : `below ${step.at}`;
  throw refusal(step, 'one-sided-cut', `No value is ${side}.`);
}

export function checkLog(table: Table, column: Column, step: StepOf<'log'>): void {
  const values = numbersOf(column, step);
  const floor = step.plusOne ? -1 : 0;
  const bad = positionsWhere(values.length, (row) => values[row] <= floor);
  if (bad.length === 0) return;
  const negative = bad.find((row) => values[row] < 0);
  const row = negative ?? bad[0];
  const more = bad.length > 1 ? ` (${formatCount(bad.length)} rows have none)` : '';
  const cause = `Row ${formatCount((table.sourceRows?.[row] ?? row) + 1)} holds ${values[row]}, which has no logarithm${more}.`;
  const shifted = { ...step, plusOne: true };
  const remedy = { label: `Use ${columnAfter(shifted, column.name)}`, step: shifted };
  throw refusal(step, 'no-logarithm', cause, negative === undefined ? remedy : undefined);
}
