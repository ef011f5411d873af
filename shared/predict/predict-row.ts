import { formatNumber, quote } from '../core/format';
import { centralRange } from '../mcmc/check';
import { decide } from '../metrics/decision';
import { eachDraw, isSampled, predict, predictEach, type Pipeline } from '../pipeline/pipeline';
import { isCoded } from '../preprocess/coding';
import { termsOf } from '../preprocess/design/encoding';
import { regressionFills } from '../preprocess/gaps/regression';
import type { Rows } from '../preprocess/rows';
import { cleanText, excerpt, isMissingLabel, isMissingValue } from '../table/cells';
import { formatDate, type Column, type Table } from '../table/table';
import { typedValue } from '../table/typed-value';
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

/** What a design matrix does about one number's gap. */
interface Filling {
  /** By regression. */
  estimate?: number;
  hasTerm: boolean;
}

/** What becomes of a gap or of an unseen level, as the end of a sentence. */
function treatment(
  { coding, column, missingCell, unseenGap }: Inspection,
  { estimate, hasTerm }: Filling,
): string {
  if (coding.kind === 'number') {
    const { fill } = coding;
    if (fill === null)
      return `goes the way of ${unseenGap > 0 ? 'most rows' : 'the training rows with a gap'}`;
    const value = estimate ?? fill;
    const shown = column.kind === 'date' ? formatDate(Math.round(value)) : formatNumber(value, 4);
    const filled =
      estimate === undefined
        ? `counts as the training median, ${shown}`
        : `is estimated from the other features, as ${shown}`;
    return hasTerm ? `${filled}, and the model is told that it is missing` : filled;
  }
  const gaps = missingCell > 0 ? coding.seen.find(([level]) => level === null) : undefined;
  const group = gaps?.[1] ?? coding.unseenGroup;
  if (group < 0 && isCoded(coding)) return 'counts as an average level';
  return group < 0 ? 'goes the way of most rows' : `counts as ${quote(coding.groups[group])}`;
}

function remarkOn(found: Inspection, filling: Filling): string[] {
  const { label } = found;
  if (found.noMatch > 0 && found.missingCell + found.unseenGap > 0)
    return [`The key has no match in the joined file, so ${label} ${treatment(found, filling)}.`];
  if (found.noMatch > 0)
    return [`The key has no match in the joined file, so ${label} is computed from blanks.`];
  if (found.missingCell > 0) return [`${label} has no value, so it ${treatment(found, filling)}.`];
  if (found.unseenGap > 0)
    return [`No training row lacked ${label}, so its gap ${treatment(found, filling)}.`];
  if (found.unseenLevel > 0) {
    const level = quote(excerpt(found.unseenLevels[0]));
    return [`No training row had ${level} in ${label}, so it ${treatment(found, filling)}.`];
  }
  if (found.farOutside === 0) return [];
  return [`${label} is far outside the training range, so do not rely on these probabilities.`];
}

function drawIntervals(fit: Pipeline, row: Rows): RowPrediction['intervals'] {
  if (!isSampled(fit)) return null;
  const draws = predictEach(eachDraw(fit, DRAWS), row, neverCancelled, (probabilities) => probabilities);
  return fit.classes.map((_, k) => centralRange(draws.map((draw) => draw[k])));
}

/** `cells` are as typed, one for each of the predictor's inputs. */
export function readTypedRow(
  inputs: InputField[],
  cells: string[],
): { table: Table; faults: (string | null)[] } {
  const read = inputs.map((input, index) => readCell(input, cells[index] ?? ''));
  const columns = read.map(({ column }) => column);
  const table: Table = { name: 'row', hash: '', rows: 1, columns, reading: { format: 'text' }, warnings: [] };
  return { table, faults: read.map(({ fault }) => fault) };
}

export function predictRow(predictor: Predictor, cells: string[]): RowPrediction {
  const { fit, inputs, rule } = predictor;
  const { table, faults } = readTypedRow(inputs, cells);
  const features = featuresOf(predictor, table, neverCancelled);
  const inspections = inspect(fit.preprocessing, features, new Uint8Array(1), neverCancelled);
  const row = { columns: inspections.map(({ column }) => column), index: Int32Array.of(0) };
  const probabilities = predict(fit, row, neverCancelled);
  const fills = regressionFills(fit.preprocessing, row, neverCancelled);
  const marked = termsOf(fit.preprocessing).flatMap(({ gapsOf }) => gapsOf ?? []);
  return {
    probabilities: [...probabilities],
    intervals: drawIntervals(fit, row),
    predicted: decide({ ...fit, probabilities }, rule)[0],
    remarks: inspections.flatMap((found, source) =>
      remarkOn(found, { estimate: fills.get(source)?.[0], hasTerm: marked.includes(source) }),
    ),
    faults,
  };
}
