/** The preparing steps, as `replaySteps` applies them to new rows. */
import type { PreparingStep } from '../core/work/step';
import type { ValueType } from '../expression/expression';
import { parseFormula } from '../expression/parse';
import { blankIf, call, choose, isAmong, isBlank, piecewise, plus } from '../expression/stages/build';
import type { Exact } from '../expression/stages/operations';
import type { Stages } from '../expression/stages/stages';
import { outputOfStep } from '../prepare/kinds';
import { bandLevels } from '../prepare/steps/bands';
import { cutLevels } from '../prepare/steps/cut';
import type { Column } from '../table/table';
import { dateAsText, formulaStages, truthAsText } from './formulas';

/** A column of the table, between two steps. */
export interface Prepared {
  type: ValueType;
  value: Exact;
}

export type PreparedColumns = Map<string, Prepared>;

export function preparedColumn(columns: PreparedColumns, name: string): Prepared {
  const column = columns.get(name);
  if (!column) throw new Error(`No input gives the column ${name}`);
  return column;
}

export function asLabel({ type, value }: Prepared, name: string, stages: Stages): Exact {
  if (type === 'text') return value;
  if (type === 'date') return stages.add(name, dateAsText(value, name, stages));
  return stages.add(
    name,
    type === 'truth' ? truthAsText(value) : blankIf([isBlank(value)], call('numberText', value)),
  );
}

function emptyColumn(name: string, type: ValueType): Column {
  if (type === 'number' || type === 'date') return { name, kind: type, values: new Float64Array(0) };
  return {
    name,
    kind: 'category',
    levels: [],
    codes: new Int32Array(0),
    ...(type === 'truth' && { holdsTruths: true }),
  };
}

function changed(
  step: Extract<PreparingStep, { column: string }>,
  column: Prepared,
  stages: Stages,
): Prepared {
  const { type, value } = column;
  const unlessBlank = (made: Exact): Prepared => ({
    type: made.type,
    value: blankIf([isBlank(value)], made),
  });
  switch (step.do) {
    case 'merge': {
      const label = asLabel(column, step.column, stages);
      return unlessBlank(choose(isAmong(label, step.levels), step.into.trim(), step.rest?.trim() ?? label));
    }
    case 'missing': {
      if (type === 'truth') return column;
      const number = type === 'text' ? stages.add(step.column, call('parseNumber', value)) : value;
      return { type, value: blankIf([isAmong(number, step.values)], value) };
    }
    case 'cut':
      return unlessBlank(piecewise(value, [step.at], cutLevels(step.at)));
    case 'bands':
      return unlessBlank(piecewise(value, step.cuts, bandLevels(step.cuts)));
    case 'log':
      return unlessBlank(
        blankIf([call('<=', value, step.plusOne ? -1 : 0)], call('ln', plus(Number(step.plusOne), value))),
      );
    case 'rename':
    case 'filter':
      return column;
  }
}

/** Changes `columns` as any step but a join does. `known` are the texts whose letters a formula may compare. */
export function applyStepStages(
  step: PreparingStep,
  columns: PreparedColumns,
  known: string[],
  stages: Stages,
): void {
  const output = outputOfStep(step);
  if (!output) return;
  const { name, replaces } = output;
  if (step.do === 'formula') {
    const formula = parseFormula(
      step.formula,
      Array.from(columns, ([own, { type }]) => emptyColumn(own, type)),
    );
    const scope = { label: name, stages, known: [...known, step.formula] };
    columns.set(name, {
      type: formula.type,
      value: formulaStages(formula, (own) => preparedColumn(columns, own).value, scope),
    });
  } else if ('column' in step) {
    const { type, value } = changed(step, preparedColumn(columns, step.column), stages);
    if (replaces !== undefined) columns.delete(replaces);
    columns.set(name, { type, value: stages.add(name, value) });
  }
}
