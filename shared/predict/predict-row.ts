import { decide } from '../metrics/decision';
import { formatNumber, quote } from '../core/format';
import type { DesignMatrix } from '../wasm/matrix/design-matrix';
import { centralRange } from '../mcmc/check';
import { cleanText, excerpt, isMissingLabel, isMissingValue } from '../table/cells';
import { type Column, formatDate, type Table } from '../table/table';
import { typedValue } from '../table/typed-value';
import { encode } from '../preprocess/encoding';
import { inspect, type Inspection } from './doubts';
import { featuresOf } from './features';
import type { InputField } from './inputs';
import type { Predictor } from './predictor';

export interface RowPrediction {
  probabilities: number[];
  /** Of a sampled model: the central 95% of each class's probability over the draws. */
  intervals: [number, number][] | null;
  /** The number of classes stands for undecided. */
  predicted: number;
  remarks: string[];
  /** For each input, why its cell cannot be read. Such a cell counts as missing. */
  faults: (string | null)[];
}

const DRAWS = 400;
const neverCancelled = (): void => {};

function readCell(
  { name, kind, levels }: InputField,
  cell: string,
): { column: Column; fault: string | null } {
  const text = cleanText(cell);
  if (kind === 'category') {
    const typed = isMissingLabel(text) && !levels?.includes(text) ? [] : [text];
    return { column: { kind, name, levels: typed, codes: Int32Array.of(typed.length - 1) }, fault: null };
  }
  const { value, fault } = isMissingValue(text) ? { value: NaN, fault: null } : typedValue(kind, text);
  return { column: { kind, name, values: Float64Array.of(value) }, fault };
}

function standIn({ coding, column, missingCell }: Inspection): string {
  if (coding.kind === 'number') {
    const { fill } = coding;
    const median = column.kind === 'date' && fill !== null ? formatDate(fill) : formatNumber(fill, 4);
    return `the training median, ${median}`;
  }
  const gaps = missingCell > 0 ? coding.seen.find(([level]) => level === null) : undefined;
  return quote(coding.groups[gaps?.[1] ?? coding.unseenGroup]);
}

function remarkOn(found: Inspection): string[] {
  const { input, column } = found;
  if (found.missingCell > 0)
    return [`${quote(column.name)} has no value, so it counts as ${standIn(found)}.`];
  if (found.unseenLevel > 0) {
    const level = quote(excerpt(found.unseenLevels[0]));
    return [`No training row had ${level} in ${quote(input.name)}, so it counts as ${standIn(found)}.`];
  }
  if (found.farOutside === 0) return [];
  return [`${quote(input.name)} is far outside the training range, so do not rely on these probabilities.`];
}

function drawIntervals(
  { kind, learned, classes }: Predictor,
  matrix: DesignMatrix,
): RowPrediction['intervals'] {
  const predictDraw = kind.predictDraw?.bind(kind);
  if (!predictDraw) return null;
  const draws = Array.from({ length: DRAWS }, (_, draw) =>
    predictDraw(learned.parameters, (draw + 0.5) / DRAWS, matrix, neverCancelled),
  );
  return classes.map((_, k) => centralRange(draws.map((draw) => draw[k])));
}

/** `cells` are as typed, one for each of the predictor's inputs. */
export function predictRow(predictor: Predictor, cells: string[]): RowPrediction {
  const { kind, learned, inputs, rule } = predictor;
  const read = inputs.map((input, index) => readCell(input, cells[index] ?? ''));
  const columns = read.map(({ column }) => column);
  const table: Table = { name: 'row', hash: '', rows: 1, columns, reading: { format: 'text' }, warnings: [] };
  const features = featuresOf(predictor, table, neverCancelled);
  const inspections = inspect(learned.encoding, features, new Uint8Array(1), neverCancelled);
  const safe = inspections.map(({ column }) => column);
  const { matrix } = encode(learned.encoding, safe, Int32Array.of(0), neverCancelled);
  const probabilities = kind.predict(learned.parameters, matrix, neverCancelled);
  return {
    probabilities: [...probabilities],
    intervals: drawIntervals(predictor, matrix),
    predicted: decide({ ...predictor, probabilities }, rule)[0],
    remarks: inspections.flatMap(remarkOn),
    faults: read.map(({ fault }) => fault),
  };
}
