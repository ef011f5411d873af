/** Sepal 0.1.0 and 0.2.0 gave some choices another meaning. These keep a project's rows and positive class. */
import type { PreparingStep } from '@shared/core/work/step';
import type { Task } from '@shared/core/work/task';
import type { Work } from '@shared/core/work/work';
import { gather, positionsWhere } from '@shared/numerics/arrays/positions';
import { applySteps } from '@shared/prepare/apply';
import { describeStep } from '@shared/prepare/kinds';
import { classesOf, countCodes } from '@shared/table/classes';
import { isMissing, isNumeric, type Table } from '@shared/table/table';
import { rarerOfTwo } from '@shared/task/positive';

/** A filter matched its level letter for letter, and one that matched none kept every row. */
function removedNothing(step: PreparingStep, { columns }: Table): boolean {
  if (step.do !== 'filter' || step.test !== 'is not') return false;
  const column = columns.find(({ name }) => name === step.column);
  return column !== undefined && !isNumeric(column) && !column.levels.includes(step.value.trim());
}

/** Where the task named none, it was the rarer among the rows that were used. */
function positiveClass({ columns, rows }: Table, task: Task): string | null {
  const column = columns.find(({ name }) => name === task.target);
  const target = column && classesOf(column);
  if (task.positive !== null || task.classes.length !== 2 || !target) return task.positive;
  const needed =
    task.missing === 'drop'
      ? columns.filter(({ name }) => task.features.includes(name) && name !== task.group)
      : [];
  const used = positionsWhere(rows, (row) => !needed.some((feature) => isMissing(feature, row)));
  const counts = countCodes(gather(target.codes, used), target.names.length);
  return task.classes[rarerOfTwo(task.classes.map((name) => counts[target.names.indexOf(name)] ?? 0))];
}

export function choicesFromFormat1(work: Work, table: Table, poll: () => void): { work: Work; table: Table } {
  const steps: PreparingStep[] = [];
  const warnings = [...table.warnings];
  let prepared = table;
  for (const step of work.steps) {
    if (removedNothing(step, prepared)) {
      const message = `This step named no level and removed no row, so it was taken out: ${describeStep(step)}`;
      warnings.push({ code: 'idle-filter', message, note: true });
    } else {
      steps.push(step);
      prepared = applySteps(prepared, [step], poll);
    }
  }
  const task = { ...work.task, positive: positiveClass(prepared, work.task) };
  return { work: { ...work, steps, task }, table: { ...table, warnings } };
}
