/** The steps that replace one column. Each takes any rows; `mistakes.ts` says where that would be a mistake. */

import { formatCount, quote } from '../core/format';
import type { StepOf } from '../core/work/step';
import { sharedFloat64, sharedInt32 } from '../numerics/arrays/shared-arrays';
import { classesOf, MOST_DISTINCT } from '../table/classes';
import { isNumeric, type Column, type LabelColumn, type NumericColumn } from '../table/table';
import { columnAfter, cutLevels } from './describe';
import { recode, tidyLevels } from './levels';
import { refusal } from './refusal';

const KIND_WORDS = { category: 'labels', text: 'text', date: 'dates' };

export function numbersOf(column: Column, step: StepOf<'missing' | 'cut' | 'log'>): Float64Array {
  if (column.kind === 'number') return column.values;
  // An empty column has no kind of its own.
  if (!isNumeric(column) && column.levels.length === 0)
    return new Float64Array(column.codes.length).fill(NaN);
  throw refusal(step, 'not-numbers', `${quote(column.name)} holds ${KIND_WORDS[column.kind]}, not numbers.`);
}

export function levelsOf(column: Column, step: StepOf<'merge'>): Pick<LabelColumn, 'codes' | 'levels'> {
  if (!isNumeric(column)) return column;
  const classes = classesOf(column);
  if (classes) return { codes: classes.codes, levels: classes.names };
  const cause = `${quote(column.name)} has more than ${formatCount(MOST_DISTINCT)} different values. Cut it at a value instead.`;
  throw refusal(step, 'too-many-levels', cause);
}

export function mergeLevels(column: Column, step: StepOf<'merge'>): LabelColumn {
  const before = levelsOf(column, step);
  const merged = new Set(step.levels);
  const [into, rest] = [step.into.trim(), step.rest?.trim()];
  const levels = rest === undefined ? [into] : [into, rest];
  const newCodes = before.levels.map((level) => {
    if (merged.has(level)) return 0;
    if (rest !== undefined) return 1;
    return level === into ? 0 : levels.push(level) - 1;
  });
  const kind = column.kind === 'text' && rest === undefined ? 'text' : 'category';
  return tidyLevels({
    kind,
    name: column.name,
    description: column.description,
    levels,
    codes: recode(before.codes, newCodes),
  });
}

/** It takes labels too, since number codes may be read as a category before or after this step is added. */
export function blankValues(column: Column, step: StepOf<'missing'>): Column {
  if (!isNumeric(column)) {
    const newCodes = column.levels.map((level, code) => (step.values.includes(Number(level)) ? -1 : code));
    return tidyLevels({ ...column, codes: recode(column.codes, newCodes) });
  }
  const values = sharedFloat64(column.values.length);
  numbersOf(column, step).forEach((value, row) => (values[row] = step.values.includes(value) ? NaN : value));
  return { ...column, values };
}

export function cutColumn(column: Column, step: StepOf<'cut'>): LabelColumn {
  const values = numbersOf(column, step);
  const codes = sharedInt32(values.length);
  for (let row = 0; row < values.length; row++) {
    codes[row] = Number.isNaN(values[row]) ? -1 : Number(values[row] >= step.at);
  }
  return tidyLevels({
    kind: 'category',
    name: column.name,
    description: column.description,
    codes,
    levels: cutLevels(step.at),
  });
}

/** A value that has no logarithm becomes missing. */
export function logColumn(column: Column, step: StepOf<'log'>): NumericColumn {
  const before = numbersOf(column, step);
  const values = sharedFloat64(before.length);
  for (let row = 0; row < values.length; row++) {
    const log = step.plusOne ? Math.log1p(before[row]) : Math.log(before[row]);
    values[row] = log === -Infinity ? NaN : log;
  }
  return { kind: 'number', name: columnAfter(step, column.name), values };
}
