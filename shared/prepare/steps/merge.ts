import { formatCount, quote, quoteList } from '../../core/format';
import type { StepOf } from '../../core/work/step';
import { classesOf, MOST_DISTINCT } from '../../table/classes';
import { isNumeric, type Column, type LabelColumn } from '../../table/table';
import { changeColumn, columnForStep, describeLevels } from '../columns';
import { recode, tidyLevels } from '../levels';
import { READS_ONE_COLUMN, StepRefusal, type StepKind } from '../step-kind';

function levelsOf(column: Column): Pick<LabelColumn, 'codes' | 'levels'> {
  if (!isNumeric(column)) return column;
  const classes = classesOf(column);
  if (classes) return { codes: classes.codes, levels: classes.names };
  const cause = `${quote(column.name)} has more than ${formatCount(MOST_DISTINCT)} different values. Cut it at a value instead.`;
  throw new StepRefusal('too-many-levels', cause);
}

function mergeLevels(column: Column, step: StepOf<'merge'>): LabelColumn {
  const before = levelsOf(column);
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

function checkMerge(column: Column, step: StepOf<'merge'>): void {
  const [into, rest] = [step.into.trim(), step.rest?.trim()];
  if (into === '' || rest === '') throw new StepRefusal('bad-value', 'A level needs a name.');
  if (into === rest) throw new StepRefusal('name-clash', 'The two levels need different names.');
  const { levels } = levelsOf(column);
  const merged = new Set(step.levels);
  if (levels.some((level) => merged.has(level))) return;
  throw new StepRefusal(
    'no-such-level',
    `None of those levels occurs: ${describeLevels(column.name, levels)}.`,
  );
}

export const mergeStep: StepKind<StepOf<'merge'>> = {
  ...READS_ONE_COLUMN,
  describe({ column, levels, into, rest }) {
    const others = rest === null ? '' : `, and the rest into ${quote(rest)}`;
    return `In ${quote(column)}, merge ${quoteList(levels)} into ${quote(into)}${others}.`;
  },
  output: (step) => ({ name: step.column, replaces: step.column }),
  apply: (table, step) => changeColumn(table, step.column, (column) => mergeLevels(column, step)),
  check: (table, step) => checkMerge(columnForStep(table, step.column), step),
};
