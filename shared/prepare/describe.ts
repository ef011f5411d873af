import { formatCount, formatList, plural, quote, quoteList } from '../core/format';
import type { PreparingStep, StepOf } from '../core/work/step';
import type { Removal } from '../table/table';

const TEST_WORDS: Record<StepOf<'filter'>['test'], string> = {
  is: 'is',
  'is not': 'is not',
  '<': 'is below',
  '≤': 'is at most',
  '>': 'is above',
  '≥': 'is at least',
  'is missing': 'is missing',
  'is not missing': 'is not missing',
};

/** Worded so that the low level sorts first. */
export function cutLevels(at: number): [low: string, high: string] {
  return [`below ${at}`, `from ${at} up`];
}

export function columnAfter(step: PreparingStep, name: string): string {
  if (step.do !== 'log' || step.column !== name) return name;
  return step.plusOne ? `log(1 + ${name})` : `log(${name})`;
}

/** A column's name as it was before any logarithm was taken. */
export function nameBeforeLogs(name: string): string {
  const inner = /^log\((?:1 \+ )?(.+)\)$/s.exec(name);
  return inner ? nameBeforeLogs(inner[1]) : name;
}

function describeFilter({ column, test, value }: StepOf<'filter'>): string {
  const condition = `${quote(column)} ${TEST_WORDS[test]}`;
  if (test === 'is missing' || test === 'is not missing') return condition;
  return `${condition} ${test === 'is' || test === 'is not' ? quote(value) : value}`;
}

export function describeStep(step: PreparingStep): string {
  switch (step.do) {
    case 'filter':
      return `Keep the rows where ${describeFilter(step)}.`;
    case 'distinct': {
      const apart = step.ignoring?.length ? `, apart from ${quoteList(step.ignoring)}` : '';
      return `Remove rows that repeat an earlier one${apart}.`;
    }
    case 'merge': {
      const rest = step.rest === null ? '' : `, and the rest into ${quote(step.rest)}`;
      return `In ${quote(step.column)}, merge ${quoteList(step.levels)} into ${quote(step.into)}${rest}.`;
    }
    case 'missing':
      return `In ${quote(step.column)}, treat ${formatList(step.values.map(String))} as missing.`;
    case 'cut':
      return `Cut ${quote(step.column)} into ${quoteList(cutLevels(step.at))}.`;
    case 'log':
      return `Replace ${quote(step.column)} by ${quote(columnAfter(step, step.column))}.`;
  }
}

/** "275 rows, 263 of them for a blank". */
export function describeRemoval({ rows, blank }: Removal): string {
  if (blank === 0) return rows === 0 ? 'no rows' : plural(rows, 'row');
  return `${plural(rows, 'row')}${blank < rows ? `, ${formatCount(blank)} of them` : ''} for a blank`;
}
