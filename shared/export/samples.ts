/** Made-up rows by which to check an exported model. The user's own rows may be private. */
import { range, tickStep } from 'd3-array';
import { stemOf } from '../core/work/work';
import { createRandom, type Random } from '../numerics/random/random';
import { inputFields, type InputField } from '../predict/inputs';
import { predictTable } from '../predict/predict';
import { replaySteps } from '../prepare/apply';
import { firstCopies } from '../prepare/copies';
import { cellsAt } from '../table/cells-at';
import { cellValue, isNumeric, type Column, type FurtherTables, type Table } from '../table/table';
import { typedValue } from '../table/typed-value';
import { findColumn } from '../task/dataset';
import { hasOwnLevels, undecidedName, type ExportedModel } from './calculation';

export type SampleCell = number | string | null;

/** A date is its text. */
export interface SampleTable {
  head: string[];
  rows: SampleCell[][];
}

const ROWS = 10;
/** The last rows have a gap in every other column, in the rest, and levels that training never saw. */
const [EVEN_GAPS, ODD_GAPS, UNSEEN] = [ROWS - 3, ROWS - 2, ROWS - 1];
/** In days: 45 minutes, which a double holds exactly. */
const TIME_STEP = 1 / 32;
const neverCancelled = (): void => {};

function madeUpColumn(field: InputField, place: number, usesLevels: boolean, random: Random): Column {
  const { name, kind, levels = [] } = field;
  const isGap = (row: number): boolean => row === (place % 2 === 0 ? EVEN_GAPS : ODD_GAPS);
  if (kind === 'category') {
    const labels = range(ROWS).map((row) => {
      if (!usesLevels || levels.length === 0) return `sample ${row + 1}`;
      return row === UNSEEN ? 'a new level' : levels[Math.floor(random.uniform() * levels.length)];
    });
    const distinct = [...new Set(labels)];
    return {
      kind,
      name,
      levels: distinct,
      codes: Int32Array.from(labels, (label, row) => (isGap(row) ? -1 : distinct.indexOf(label))),
    };
  }
  const [low, high] = field.range?.map((end) => typedValue(kind, end).value) ?? [0, 1];
  const isWhole = kind === 'date' || [low, high, Number(field.typical)].every(Number.isInteger);
  const hasTimes =
    kind === 'date' && ![low, high, typedValue(kind, field.typical).value || 0].every(Number.isInteger);
  const step = Math.max(Number(isWhole), high > low ? tickStep(low, high, 100) : 1);
  const middle = kind === 'date' || field.isBinary ? (low + high) / 2 : Number(field.typical);
  const values = Float64Array.from(range(ROWS), (row) => {
    // Most lie near the middle, as in a skewed column.
    const value = middle + ((random.uniform() < 0.5 ? low : high) - middle) * random.uniform() ** 4;
    const time = hasTimes ? TIME_STEP * Math.floor(random.uniform() / TIME_STEP) : 0;
    return isGap(row) ? NaN : Number((Math.round(value / step) * step).toPrecision(12)) + time;
  });
  return { kind, name, values };
}

function tableOf(columns: Column[], rows: number): Table {
  return { name: 'samples', hash: '', rows, columns, reading: { format: 'text' }, warnings: [] };
}

function sampleTable({ columns, rows }: Table): SampleTable {
  return {
    head: columns.map(({ name }) => name),
    rows: range(rows).map((row) => columns.map((column) => cellValue(column, row))),
  };
}

/** For each joined file, a table that has the keys of all the rows but the last. */
function madeUpFiles(
  { predictor: { steps, further = {} } }: ExportedModel,
  rows: Table,
  random: Random,
): FurtherTables {
  const files: FurtherTables = { ...further };
  steps.forEach((step, at) => {
    if (step.do !== 'join') return;
    const before = replaySteps(rows, steps.slice(0, at), neverCancelled, files);
    if (!step.keys.every(({ column }) => before.columns.some(({ name }) => name === column))) return;
    const file = further[step.file.source.id];
    const keys = step.keys.map(({ column, other }) => ({ ...findColumn(before, column), name: other }));
    const others = inputFields(
      file,
      [],
      step.columns.map(({ other }) => other),
    ).map((field, place) => {
      const column = findColumn(file, field.name);
      return madeUpColumn(field, place, isNumeric(column) || column.kind === 'category', random);
    });
    const kept = firstCopies(keys, Int32Array.from(range(UNSEEN)), neverCancelled).filter(
      (first, row) => first === row,
    );
    files[step.file.source.id] = tableOf(
      [...keys, ...others].map((column) => cellsAt(column, kept)),
      kept.length,
    );
  });
  return files;
}

export function madeUpRows(model: ExportedModel): Table {
  const random = createRandom([1]);
  return tableOf(
    model.predictor.inputs.map((input, place) =>
      madeUpColumn(input, place, hasOwnLevels(model, input), random),
    ),
    ROWS,
  );
}

/** The rows end in what Sepal predicts for them. `joined` has the further tables by their names in SQL. */
export function samplesOf(model: ExportedModel): SampleTable & { joined: Map<string, SampleTable> } {
  const { steps, fit } = model.predictor;
  const table = madeUpRows(model);
  const further = madeUpFiles(model, table, createRandom([2]));
  const { predicted, probabilities } = predictTable({ ...model.predictor, further }, table, neverCancelled);
  const { head, rows } = sampleTable(table);
  const width = fit.classes.length;
  const sources = steps.flatMap((step) => (step.do === 'join' ? step.file.source : []));
  return {
    head: [...head, 'expected class', ...fit.classes.map((name) => `expected p(${name})`)],
    rows: rows.map((cells, row) => [
      ...cells,
      fit.classes[predicted[row]] ?? undecidedName(fit.classes),
      ...probabilities.subarray(row * width, (row + 1) * width),
    ]),
    joined: new Map(
      sources
        .filter(({ id }) => further[id].hash === '')
        .map(({ id, name }) => [stemOf(name), sampleTable(further[id])]),
    ),
  };
}
