import { quote } from '../core/format';
import { Problem } from '../core/problem';
import { replaySteps } from '../prepare/apply';
import { recode } from '../prepare/levels';
import { classesOf } from '../table/classes';
import { cellsOf, isEmpty, isNumeric, type Column, type LabelColumn, type Table } from '../table/table';
import { featureName, type InputField } from './inputs';
import { levelMatcher, requireColumns } from './matching';
import type { Predictor } from './predictor';

const HOLDS = { number: 'numbers', date: 'dates', category: 'labels', text: 'labels' };

function wrongKind(column: Column, { kind }: InputField): Problem {
  const message = `${quote(column.name)} holds ${HOLDS[column.kind]}, but the model learned from ${HOLDS[kind]} there.`;
  return new Problem('wrong-kind', message);
}

/** Every spelling that the steps or the model know for an input. */
export function knownLevels({ steps, fit }: Predictor, { name, levels = [] }: InputField): string[] {
  const merged = steps.flatMap((step) => (step.do === 'merge' && step.column === name ? step.levels : []));
  const coding = fit.preprocessing.codings.find(({ feature }) => feature === name);
  const seen = coding?.kind === 'levels' ? coding.seen.flatMap(([level]) => level ?? []) : [];
  return [...levels, ...merged, ...seen];
}

/** The column with its levels spelled as in training. */
function asLabels(column: Column, field: InputField, predictor: Predictor, poll: () => void): LabelColumn {
  const found = isNumeric(column) ? classesOf(column) : { names: column.levels, codes: column.codes };
  if (!found) throw wrongKind(column, field);
  const match = levelMatcher(knownLevels(predictor, field), field.ignoresCase);
  const codeOf = new Map<string, number>();
  const newCodes = found.names.map((typed) => {
    poll();
    const level = match(typed) ?? typed;
    if (!codeOf.has(level)) codeOf.set(level, codeOf.size);
    return codeOf.get(level) ?? -1;
  });
  return { kind: 'text', name: field.name, levels: [...codeOf.keys()], codes: recode(found.codes, newCodes) };
}

function conform(column: Column, field: InputField, predictor: Predictor, poll: () => void): Column {
  const { name, kind } = field;
  if (kind === 'category') return asLabels(column, field, predictor, poll);
  if (column.kind === kind) return { ...column, name };
  // An empty column has no kind of its own.
  if (!isEmpty(column)) throw wrongKind(column, field);
  return { kind, name, values: new Float64Array(cellsOf(column).length).fill(NaN) };
}

export interface Feature {
  column: Column;
  /** The input that it comes from. */
  input: InputField;
}

/** The model's features, in the order of its codings, made from a table of new rows. */
export function featuresOf(predictor: Predictor, table: Table, poll: () => void): Feature[] {
  const { inputs, steps, fit } = predictor;
  const names = table.columns.map(({ name }) => name);
  const found = requireColumns(inputs, names, table.name);
  const features = new Map(
    inputs.map((input, index): [string, Feature] => {
      poll();
      const columns = [conform(table.columns[names.indexOf(found[index])], input, predictor, poll)];
      return [
        featureName(input.name, steps),
        { input, column: replaySteps({ ...table, columns }, steps).columns[0] },
      ];
    }),
  );
  return fit.preprocessing.codings.map(({ feature }) => {
    const made = features.get(feature);
    if (!made) throw new Error(`No input gives the feature ${feature}`);
    return made;
  });
}
