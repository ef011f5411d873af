import { quote } from '../core/format';
import { Problem } from '../core/problem';
import type { DecisionRule } from '../core/work/task';
import {
  anyOf,
  below,
  blankIf,
  call,
  cases,
  choose,
  clamp,
  equals,
  isBlank,
  over,
  plus,
  times,
} from '../expression/stages/build';
import type { Exact } from '../expression/stages/operations';
import { Stages, type Stage } from '../expression/stages/stages';
import { findModel } from '../models/registry';
import type { Pipeline } from '../pipeline/pipeline';
import { FARTHEST } from '../predict/doubts';
import { knownLevels } from '../predict/features';
import type { InputField } from '../predict/inputs';
import type { Predictor } from '../predict/predictor';
import { broughtByStep, columnAfter, readByStep } from '../prepare/kinds';
import { columnsNeeded } from '../prepare/lineage';
import type { Coding } from '../preprocess/coding';
import { labelCell, numericCell, type Conventions } from './cells';
import { joinStages, type JoinedTable } from './joins';
import { matchedLevel } from './levels';
import { applyStepStages, asLabel, preparedColumn, type PreparedColumns } from './steps';

/** A model to export, with what is known of its training file. */
export interface ExportedModel {
  name: string;
  target: string;
  predictor: Predictor;
  reading: Conventions;
  /** The names of the file's columns, and of those among them that hold free text. */
  columns: string[];
  texts: string[];
}

/** All that `predict` does to one row, from its cells on. SQL and a sheet's formulas are printed from it. */
export interface Calculation {
  stages: Stage[];
  /** The names of the stages that hold the predicted class, and then each class's probability. */
  outputs: string[];
  joins: JoinedTable[];
}

/** PostgreSQL fails where a product underflows, so a number below this counts as 0 unless its whole column is tiny. */
const NEGLIGIBLE = 1e-50;

/** IDs and free text may be private, so their values are exported only where the model itself has them as levels. */
export function hasOwnLevels(
  { predictor: { steps, fit }, texts }: ExportedModel,
  input: InputField,
): boolean {
  const name = steps.reduce((before, step) => columnAfter(step, before), input.name);
  return (
    !(input.isKey ?? texts.includes(input.name)) ||
    fit.preprocessing.codings.some(({ feature }) => feature === name)
  );
}

export function undecidedName(classes: string[]): string {
  let name = 'undecided';
  while (classes.includes(name)) name = `(${name})`;
  return name;
}

function readInputs(model: ExportedModel, stages: Stages): { columns: PreparedColumns; unread: Exact[] } {
  const { predictor, reading } = model;
  const columns: PreparedColumns = new Map();
  const unread = predictor.inputs.flatMap((input) => {
    const { name, kind, levels = [], ignoresCase = false } = input;
    if (kind === 'category') {
      const label = labelCell(name, levels, reading, stages);
      const value = hasOwnLevels(model, input)
        ? matchedLevel(name, label, knownLevels(predictor, input), ignoresCase, stages)
        : label;
      columns.set(name, { type: 'text', value });
      return [];
    }
    const cell = numericCell(name, kind, reading, stages);
    columns.set(name, { type: kind, value: cell.value });
    return cell.unread;
  });
  return { columns, unread };
}

function prepare(
  { steps, inputs, fit, further = {} }: Predictor,
  columns: PreparedColumns,
  stages: Stages,
): JoinedTable[] {
  const features = fit.preprocessing.codings.map(({ feature }) => feature);
  const known = inputs.flatMap(({ levels = [] }) => levels);
  const joins: JoinedTable[] = [];
  steps.forEach((step, at) => {
    if (!readByStep(step).every((name) => columns.has(name))) return;
    if (step.do !== 'join') return applyStepStages(step, columns, known, stages);
    const wanted = columnsNeeded(steps.slice(at + 1), features);
    if (broughtByStep(step).some((name) => wanted.has(name)))
      joins.push(joinStages(step, further[step.file.source.id], joins.length, { columns, wanted }, stages));
  });
  return joins;
}

/** A number is bounded as `inspect` bounds it. */
function featureOf(coding: Coding, columns: PreparedColumns, stages: Stages): Exact {
  const column = preparedColumn(columns, coding.feature);
  if (coding.kind === 'levels') return asLabel(column, coding.feature, stages);
  const [{ value }, [low, high]] = [column, coding.range];
  const width = high - low;
  if (width === 0) return value;
  const bounded = clamp(
    value,
    Math.max(-1e307, low - FARTHEST * width),
    Math.min(1e307, high + FARTHEST * width),
  );
  const flushed =
    width > Math.sqrt(NEGLIGIBLE) ? choose(below(call('abs', value), NEGLIGIBLE), 0, bounded) : bounded;
  return stages.add(`${coding.feature}: bounded`, blankIf([isBlank(value)], flushed));
}

/** As `shiftProbabilities`. */
function recalibrated(chances: Exact[], { shifts }: Pipeline, stages: Stages): Exact[] {
  if (!shifts) return chances;
  const scaled = chances.map((chance, k) =>
    stages.add(
      `recalibrated odds ${k + 1}`,
      times(Math.exp(shifts[k]), call('max', chance, NEGLIGIBLE ** 4)),
    ),
  );
  const total = stages.add('total of the recalibrated odds', plus(...scaled));
  return scaled.map((own) => over(own, total));
}

/** As `decide`. */
function predictedClass(
  { classes, positive }: Pipeline,
  { cutoff, threshold }: DecisionRule,
  chances: Exact[],
  stages: Stages,
): Exact {
  const top = stages.add('highest probability', call('max', ...chances));
  const decided =
    classes.length === 2
      ? choose(below(cutoff, chances[positive]), classes[positive], classes[1 - positive])
      : cases(
          classes.slice(0, -1).map((name, k) => [equals(chances[k], top), name]),
          classes[classes.length - 1],
        );
  return threshold === null ? decided : choose(call('<=', top, threshold), undecidedName(classes), decided);
}

/** A row with a number or a date that cannot be read gets no prediction, since a gap might give a wrong one. */
export function calculationOf(model: ExportedModel): Calculation {
  const { fit, rule } = model.predictor;
  const stages = new Stages();
  const { columns, unread } = readInputs(model, stages);
  const joins = prepare(model.predictor, columns, stages);
  const features = fit.preprocessing.codings.map((coding) => featureOf(coding, columns, stages));
  const probabilities = findModel(fit.kind).expressions?.(
    fit.parameters,
    fit.preprocessing,
    features,
    stages,
  );
  if (!probabilities) throw new Problem('cannot-export', `${quote(model.name)} cannot be exported.`);

  const chances = recalibrated(probabilities, fit, stages).map((chance, k) =>
    stages.add(`chance of ${fit.classes[k]}`, chance),
  );
  const doubt = stages.add('has a cell that cannot be read', choose(anyOf(...unread), 1, 0));
  const output = (label: string, value: Exact): string =>
    stages.keep(label, blankIf([equals(doubt, 1)], value)).name;
  const outputs = [
    output('predicted', predictedClass(fit, rule, chances, stages)),
    ...chances.map((chance, k) => output(`p(${fit.classes[k]})`, chance)),
  ];
  return { stages: stages.behind(outputs), outputs, joins };
}
