import { rollup } from 'd3-array';
import { quoteList } from '@shared/core/format';
import type { ColumnKind } from '@shared/core/work/reading';
import { cleanText } from '@shared/table/cells';
import { nameColumns, withChosenNames } from '@shared/table/names';
import type { Layout, ReadContext } from '@shared/table/source';
import { compareNaturally, END_DAY, FIRST_DAY } from '@shared/table/table';
import { checkSize } from '../collect';
import { ParsedCursor, textCell, type ParsedCell, type ParsedRow } from '../cursor';
import type { Meter } from '../meter';
import type { Opened } from '../opened';
import { dateCell } from '../xlsx/number-format';
import type { Dataset, Value, Variable } from './dataset';

type Labels = Map<Value, string>;

/** In the order of the codes. Two codes with one label stay apart. */
function distinctLabels(labels: Labels): Labels {
  const filled = [...labels]
    .sort(([a], [b]) => compareNaturally(String(a), String(b)))
    .map(([code, label]) => [code, cleanText(label)] as const)
    .filter(([, label]) => label);
  const uses = rollup(
    filled,
    (same) => same.length,
    ([, label]) => label,
  );
  return new Map(filled.map(([code, label]) => [code, uses.get(label) === 1 ? label : `${label} (${code})`]));
}

/** For each of these columns, how many of its different values have a label, and how many have none. */
function countLabelled(dataset: Dataset, columns: number[], meter: Meter): [number, number][] {
  if (columns.length === 0) return [];
  const tallies = columns.map((column) => ({
    column,
    labels: dataset.variables[column].valueLabels ?? new Map<Value, string>(),
    labelled: new Set<Value>(),
    bare: new Set<Value>(),
  }));
  for (const row of dataset.rows(meter.survey)) {
    for (const { column, labels, labelled, bare } of tallies) {
      const value = row[column];
      if (labels.has(value)) labelled.add(value);
      else if (value !== null && bare.size <= labels.size) bare.add(value);
    }
  }
  return tallies.map(({ labelled, bare }) => [labelled.size, bare.size]);
}

/**
 * The columns whose value labels replace their codes. An age with a label only for 99, or a scale with labels
 * only at its ends, stays numbers. A chosen kind decides, so rows to predict are read as those of training were.
 */
function labelledColumns(dataset: Dataset, names: string[], meter: Meter, context: ReadContext): Set<number> {
  const chosen = new Map(context.options.kinds?.map(({ column, kind }) => [column, kind]));
  const labelled = new Set<number>();
  const undecided: number[] = [];
  dataset.variables.forEach(({ type, valueLabels }, column) => {
    if (!valueLabels?.size || type === 'date') return;
    const kind = chosen.get(names[column]) ?? (type === 'string' ? 'category' : undefined);
    if (kind === 'category' || kind === 'text') labelled.add(column);
    else if (!kind) undecided.push(column);
  });
  const partly: string[] = [];
  countLabelled(dataset, undecided, meter).forEach(([withLabel, without], at) => {
    if (withLabel > without) labelled.add(undecided[at]);
    else if (withLabel > 0) partly.push(names[undecided[at]]);
  });
  if (partly.length > 0) {
    const message =
      `Only some values have labels in ${quoteList(partly)}, so the codes are read as numbers. If a code means ` +
      '“no answer”, list it among the missing markers. To use the labels, set the column’s kind to category.';
    context.warnings.push({ code: 'partly-labelled', message });
  }
  return labelled;
}

function toCell(value: Value, { type }: Variable, labels: Labels | undefined): ParsedCell | undefined {
  if (value === null || value === '') return undefined;
  const label = labels?.get(value);
  if (label) return textCell(label);
  if (typeof value === 'string') return textCell(value);
  if (!Number.isFinite(value)) return textCell(String(value));
  if (type !== 'date') return { typed: value, number: value };
  return value >= FIRST_DAY && value < END_DAY ? dateCell(value) : textCell(`day ${value}`);
}

export function openDataset(dataset: Dataset, meter: Meter, context: ReadContext): Opened {
  const { variables, rowCount } = dataset;
  const { options, file } = context;
  checkSize(rowCount, variables.length, file);
  context.warnings.push(...dataset.warnings);
  const layout: Layout = {
    headerRow: 1,
    firstDataLine: 1,
    header: variables.map(({ name }) => cleanText(name)),
    descriptions: variables.map(({ description = '' }) => cleanText(description)),
    usualCells: variables.length,
    valueColumn: -1,
  };
  const labelled = labelledColumns(
    dataset,
    nameColumns(withChosenNames(layout, context.options)),
    meter,
    context,
  );
  const labels = variables.map(({ valueLabels }, column) =>
    valueLabels && labelled.has(column) ? distinctLabels(valueLabels) : undefined,
  );
  // Strings may hold anything, so their kind is worked out as it is in a text file.
  const kinds = variables.map(({ type }, column): ColumnKind | undefined => {
    if (labelled.has(column)) return 'category';
    return type === 'string' ? undefined : type;
  });
  function* parsedRows(): Generator<ParsedRow> {
    let line = 0;
    for (const row of dataset.rows(meter.rows))
      yield { line: ++line, cells: row.map((value, at) => toCell(value, variables[at], labels[at])) };
  }
  const { missingMarkers } = options;
  return {
    // The file marks its own gaps, so a label such as NA is a label.
    context: { ...context, options: { ...options, decimal: '.', missingMarkers: missingMarkers ?? [] } },
    preview: [],
    marksNumbers: true,
    declared: { layout, kinds, levelOrders: labels.map((own) => own && [...own.values()]) },
    mostRows: () => rowCount,
    walk() {
      const cursor = new ParsedCursor(parsedRows(), variables.length);
      return { cursor, next: () => cursor.next(), rowsApart: 0, warnings: () => [] };
    },
    reading: () => ({
      ...dataset.reading(),
      ...(options.dateOrder && { dateOrder: options.dateOrder }),
      ...(missingMarkers && { missingMarkers }),
    }),
  };
}
