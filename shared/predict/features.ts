import { quote, quoteList } from '../core/format';
import { Problem } from '../core/problem';
import { replaySteps } from '../prepare/apply';
import { broughtByStep, columnAfter } from '../prepare/kinds';
import { recode } from '../prepare/levels';
import { fileColumnsOf, lineageOf } from '../prepare/lineage';
import { cellsAt } from '../table/cells-at';
import { classesOf } from '../table/classes';
import { levelMatcher, requireColumns } from '../table/matching';
import { cellsOf, isEmpty, isNumeric, type Column, type LabelColumn, type Table } from '../table/table';
import type { InputField } from './inputs';
import type { Predictor } from './predictor';

const HOLDS = { number: 'numbers', date: 'dates', category: 'labels', text: 'labels' };

function wrongKind(column: Column, { kind }: InputField): Problem {
  const message = `${quote(column.name)} holds ${HOLDS[column.kind]}, but the model learned from ${HOLDS[kind]} there.`;
  return new Problem('wrong-kind', message);
}

/** Every spelling that the steps or the model know for an input. */
export function knownLevels({ steps, fit }: Predictor, input: InputField): string[] {
  const { levels = [] } = input;
  let { name } = input;
  const merged = steps.flatMap((step) => {
    name = columnAfter(step, name);
    return step.do === 'merge' && step.column === name ? step.levels : [];
  });
  const coding = fit.preprocessing.codings.find(({ feature }) => feature === name);
  const seen = coding?.kind === 'levels' ? coding.seen.flatMap(([level]) => level ?? []) : [];
  return [...levels, ...merged, ...seen];
}

/** The column with its levels spelled as in training. */
function asLabels(column: Column, field: InputField, known: string[], poll: () => void): LabelColumn {
  const found = isNumeric(column) ? classesOf(column) : { names: column.levels, codes: column.codes };
  if (!found) throw wrongKind(column, field);
  const match = levelMatcher(known, field.ignoresCase);
  const codeOf = new Map<string, number>();
  const newCodes = found.names.map((typed) => {
    poll();
    const level = match(typed) ?? typed;
    if (!codeOf.has(level)) codeOf.set(level, codeOf.size);
    return codeOf.get(level) ?? -1;
  });
  return { kind: 'text', name: field.name, levels: [...codeOf.keys()], codes: recode(found.codes, newCodes) };
}

/** A new file's column as training had it. `known` are the spellings of its levels. */
export function conform(column: Column, field: InputField, known: string[], poll: () => void): Column {
  const { name, kind } = field;
  if (kind === 'category') return asLabels(column, field, known, poll);
  if (column.kind === kind) return { ...column, name };
  // An empty column has no kind of its own.
  if (!isEmpty(column)) throw wrongKind(column, field);
  return { kind, name, values: new Float64Array(cellsOf(column).length).fill(NaN) };
}

export interface Feature {
  column: Column;
  /** Its name in quotes, with the file's columns that it comes from where those have other names. */
  label: string;
  /** The rows for which a join that it depends on found no match. */
  unmatched: number[];
}

/** These rows of a column that has been through the steps already. */
export function featureAt(column: Column, rows: Int32Array): Feature {
  return { column: cellsAt(column, rows), label: quote(column.name), unmatched: [] };
}

/** The model's features, in the order of its codings, made from a table of new rows. */
export function featuresOf(predictor: Predictor, table: Table, poll: () => void): Feature[] {
  const { inputs, steps, fit } = predictor;
  const names = table.columns.map(({ name }) => name);
  const found = requireColumns(inputs, names, table.name);
  const columns = inputs.map((input, index) => {
    poll();
    return conform(table.columns[names.indexOf(found[index])], input, knownLevels(predictor, input), poll);
  });
  const misses: { brought: string[]; rows: Int32Array }[] = [];
  const prepared = replaySteps({ ...table, columns }, steps, poll, predictor.further, (step, rows) =>
    misses.push({ brought: broughtByStep(step), rows }),
  );
  const lineage = lineageOf(prepared);
  const placeOf = new Map(lineage.map(({ name }, place) => [name, place]));
  return fit.preprocessing.codings.map(({ feature }) => {
    const place = placeOf.get(feature);
    if (place === undefined) throw new Error(`No input gives the feature ${feature}`);
    const { isAdded, firstName } = lineage[place];
    const origins = fileColumnsOf(lineage, [feature]);
    const from = isAdded || firstName !== feature ? ` from ${quoteList(origins)}` : '';
    const unmatched = misses.flatMap(({ brought, rows }) =>
      origins.some((name) => brought.includes(name)) ? [...rows] : [],
    );
    return {
      column: prepared.columns[place],
      label: quote(feature) + from,
      unmatched: [...new Set(unmatched)],
    };
  });
}
