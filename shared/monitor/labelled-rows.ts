import { sum } from 'd3-array';
import { plural, quote, quoteList, sentences } from '../core/format';
import { attemptNow, Problem, unwrap, type Warning } from '../core/problem';
import type { PreparingStep, StepOf } from '../core/work/step';
import type { Task } from '../core/work/task';
import { LIKELIEST } from '../metrics/decision';
import type { Scored } from '../metrics/scored';
import { gather, positionsWhere } from '../numerics/arrays/positions';
import { weightsAt } from '../numerics/statistics/weighted';
import type { Pipeline } from '../pipeline/pipeline';
import { conform, featureAt } from '../predict/features';
import { withoutJoins, type InputField } from '../predict/inputs';
import { predictFeatures } from '../predict/predict';
import { replaySteps } from '../prepare/apply';
import { describeStep } from '../prepare/kinds';
import { tidyLevels } from '../prepare/levels';
import { columnsNeeded } from '../prepare/lineage';
import { filterStep } from '../prepare/steps/filter';
import { cellsAt } from '../table/cells-at';
import { classesOf } from '../table/classes';
import { levelMatcher, matchColumns, requireColumns } from '../table/matching';
import { isMissing, isNumeric, type FurtherTables, type Table } from '../table/table';
import { findColumn, type Dataset } from '../task/dataset';
import { groupsOf } from '../task/groups';
import { rowNote } from '../task/row-note';
import { checkedWeights, repeatRows } from '../task/weights';
import { describeOverlap, findOverlap, type Overlap } from './overlap';
import type { TrainingFields } from './training-fields';

/** How the training table became the task's rows, which new rows go through too. */
interface Preparation {
  /** From `trainingFields`. */
  fields: TrainingFields;
  steps: PreparingStep[];
  further: FurtherTables;
  task: Task;
  /** The training table, after the steps. */
  prepared: Table;
  dataset: Dataset;
}

/** The rows of a new table whose class is known. */
export interface LabelledRows extends Pick<Scored, 'truth' | 'groups' | 'weights'> {
  /** After the steps, and with the columns that only the new table has. */
  table: Table;
  /** Its rows that are scored. A row with a count is there so many times. */
  rows: Int32Array;
  overlap: Overlap;
  warnings: Warning[];
}

const namesOf = ({ columns }: Table): string[] => columns.map(({ name }) => name);

/** The columns that training had, under its names and with its spelling of their levels. */
function conformed(table: Table, fields: InputField[], { steps, task }: Preparation, poll: () => void) {
  const found = matchColumns(fields, namesOf(table));
  const needed = columnsNeeded(steps, [task.target, ...task.features]);
  const columns = fields.flatMap((field, at) => {
    const column = table.columns.find(({ name }) => name === found[at]);
    if (!column) return [];
    const outcome = attemptNow(() => conform(column, field, field.levels ?? [], poll));
    poll();
    if (!outcome.ok && !needed.has(field.name)) return [];
    const own = unwrap(outcome);
    return isNumeric(own) ? own : tidyLevels(own);
  });
  return { columns, spare: table.columns.filter(({ name }) => !found.includes(name)) };
}

/** A level that a filter names need not occur among the new rows. */
function filtered(table: Table, step: StepOf<'filter'>, poll: () => void): Table {
  const outcome = attemptNow(() => filterStep.apply(table, step, poll, {}).table);
  poll();
  if (outcome.ok) return outcome.value;
  if (outcome.problem.code === 'no-such-level' && step.test === 'is not') return table;
  throw new Problem('no-test-rows', `No row of ${quote(table.name)} passes this step: ${describeStep(step)}`);
}

/** As for predicting, but a filter applies too: the model was never meant for the rows that it removes. */
function prepare(table: Table, preparation: Preparation, poll: () => void): Table {
  const { own, joined } = preparation.fields;
  const { task } = preparation;
  const read = columnsNeeded(withoutJoins(preparation.steps), task.features);
  const holds = (fields: InputField[]): boolean => !matchColumns(fields, namesOf(table)).includes(undefined);
  const isJoined = joined !== null && holds(joined.filter(({ name }) => read.has(name)));
  const { columns, spare } = conformed(table, isJoined ? joined : own, preparation, poll);
  const warnings: Warning[] = [];
  let prepared: Table = { ...table, columns };
  for (const step of isJoined ? withoutJoins(preparation.steps) : preparation.steps) {
    if (step.do !== 'filter') prepared = replaySteps(prepared, [step], poll, preparation.further);
    else if (namesOf(prepared).includes(step.column)) prepared = filtered(prepared, step, poll);
    else {
      const message = `The file has no ${quote(step.column)}, so this step is skipped: ${describeStep(step)}`;
      warnings.push({ code: 'filter-skipped', message });
    }
  }
  const taken = [...namesOf(prepared), ...namesOf(preparation.prepared)];
  const others = spare
    .filter(({ name }) => !taken.includes(name))
    .map((column) => (prepared.sourceRows ? cellsAt(column, prepared.sourceRows) : column));
  return { ...prepared, columns: [...prepared.columns, ...others], warnings };
}

/** Each row's class; -1 where it has none of the task's. */
function classify(
  table: Table,
  { task, prepared }: Preparation,
): { labels: Int32Array; warnings: Warning[] } {
  const [target, known] = [table, prepared].map((one) => classesOf(findColumn(one, task.target)));
  const name = quote(task.target);
  if (!target)
    throw new Problem('too-many-classes', `${name} has too many different values to hold classes.`);
  const match = levelMatcher(known?.names ?? []);
  const matched = target.names.map((typed) => match(typed));
  const labelOf = matched.map((level) => (level === undefined ? -1 : task.classes.indexOf(level)));
  const count = (test: (code: number) => boolean): number =>
    sum(target.counts, (rows, code) => (test(code) ? rows : 0));
  const unseen = target.names.filter((_, code) => matched[code] === undefined);
  const warnings = [
    ...rowNote(
      'target-missing',
      table.rows - count(() => true),
      `has no ${name} and is not scored`,
      `have no ${name} and are not scored`,
    ),
    ...rowNote(
      'class-not-chosen',
      count((code) => labelOf[code] < 0 && matched[code] !== undefined),
      'of a class that the task leaves out is not scored',
      'of classes that the task leaves out are not scored',
    ),
  ];
  const unseenRows = count((code) => matched[code] === undefined);
  if (unseen.length > 0)
    warnings.unshift({
      code: 'unseen-class',
      message: `No training row had ${quoteList(unseen)} in ${name}, so the model can never be right about ${plural(unseenRows, 'row')}. The scores leave out such rows.`,
    });
  return { labels: target.codes.map((code) => (code < 0 ? -1 : labelOf[code])), warnings };
}

function absentRoles({ weights, group }: Task, names: string[]): Warning[] {
  const roles = [
    { code: 'weights-absent', column: weights?.column, effect: 'each row counts once, unlike in training' },
    { code: 'group-absent', column: group, effect: 'the intervals take its rows as independent' },
  ];
  return roles.flatMap(({ code, column, effect }) =>
    column && !names.includes(column)
      ? { code, message: `The file has no ${quote(column)}, so ${effect}.` }
      : [],
  );
}

/** Chooses, weights and groups a new table's rows as the task did the training rows. `asRead` is before any step. */
export function labelRows(preparation: Preparation, asRead: Table, poll: () => void): LabelledRows {
  const { task } = preparation;
  const table = prepare(asRead, preparation, poll);
  const names = namesOf(table);
  if (!names.includes(task.target)) throw lacksOutcome(table.name, task.target);
  const { labels, warnings } = classify(table, preparation);
  const classed = positionsWhere(table.rows, (row) => labels[row] >= 0);
  const checked =
    task.missing === 'drop' ? table.columns.filter(({ name }) => task.features.includes(name)) : [];
  const complete = classed.filter((row) => !checked.some((column) => isMissing(column, row)));
  const weighting = task.weights && names.includes(task.weights.column) ? task.weights : null;
  const weights = checkedWeights(table, { ...task, weights: weighting }, complete);
  const used = weights ? complete.filter((row) => weights[row] > 0) : complete;
  if (used.length === 0) {
    const code =
      warnings.some((warning) => warning.code === 'unseen-class') || complete.length < classed.length
        ? 'no-test-rows'
        : 'no-outcome';
    throw new Problem(
      code,
      sentences(`No row of ${quote(table.name)} can be scored.`, warnings.at(0)?.message),
    );
  }
  const rows = weights && weighting?.as === 'counts' ? repeatRows(used, weights, weighting.column) : used;
  const overlap = findOverlap(preparation, { table, rows: used }, poll);
  return {
    table,
    rows,
    truth: gather(labels, rows),
    groups:
      task.group !== null && names.includes(task.group)
        ? groupsOf(findColumn(table, task.group), rows)
        : null,
    ...(weights && weighting?.as === 'survey' && { weights: weightsAt(weights, rows) }),
    overlap,
    warnings: [
      ...warnings,
      ...describeOverlap(overlap, task),
      ...table.warnings,
      ...absentRoles(task, names),
      ...rowNote(
        'rows-removed',
        asRead.rows - table.rows,
        'does not pass the filters and is not scored',
        'do not pass the filters and are not scored',
      ),
      ...rowNote(
        'rows-dropped',
        classed.length - complete.length,
        'with a gap is not scored, as in training',
        'with gaps are not scored, as in training',
      ),
    ],
  };
}

export function lacksOutcome(file: string, target: string): Problem {
  return new Problem('no-outcome', `${quote(file)} does not hold the outcome, ${quote(target)}.`);
}

/** The fit's probabilities for the rows, with what is in doubt about their cells. */
export function scoreRows(
  fit: Pipeline,
  { table, rows, truth, groups, weights }: LabelledRows,
  poll: () => void,
): { scored: Scored; warnings: Warning[] } {
  const wanted = fit.preprocessing.codings.map(({ feature }) => ({ name: feature }));
  const features = requireColumns(wanted, namesOf(table), table.name).map((name) =>
    featureAt(findColumn(table, name), rows),
  );

  const { probabilities, warnings } = predictFeatures({ fit, rule: LIKELIEST }, features, rows.length, poll);
  const { classes, positive } = fit;
  return {
    scored: { classes, positive, truth, probabilities, groups, ...(weights && { weights }) },
    warnings,
  };
}
