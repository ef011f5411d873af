import { maxIndex, quickselect } from 'd3-array';
import type { PreparingStep } from '../core/work/step';
import { broughtByStep, outputOfStep } from '../prepare/kinds';
import { columnsNeeded } from '../prepare/lineage';
import { blankValues } from '../prepare/steps/missing';
import { isMissingLabel } from '../table/cells';
import { countCodes } from '../table/classes';
import {
  formatDate,
  isNumeric,
  type Column,
  type FurtherTables,
  type LabelColumn,
  type NumericColumn,
  type Table,
} from '../table/table';

/** A column of the file, before any step, that a feature comes from. */
export interface InputField {
  name: string;
  kind: 'number' | 'category' | 'date';
  /** A middle value or the commonest level, as it would be typed; empty for an empty column. */
  typical: string;
  /** In natural order; of very many, the commonest. */
  levels?: string[];
  range?: [string, string];
  /** A number that is only ever 0 or 1. */
  isBinary?: true;
  /** Its labels were merged wherever they differed only in letter case. */
  ignoresCase?: true;
  /** A join looks it up, so a value that no training row had is as good as any. */
  isKey?: true;
}

const MOST_LEVELS = 1_000;
/** The middle value of a longer column is that of so many evenly spaced cells. */
const MOST_FOR_MIDDLE = 10_001;

function numericField({ name, kind, values }: NumericColumn): InputField {
  let [low, high, count] = [Infinity, -Infinity, 0];
  for (let row = 0; row < values.length; row++) {
    if (values[row] < low) low = values[row];
    if (values[row] > high) high = values[row];
    if (!Number.isNaN(values[row])) count++;
  }
  if (count === 0) return { name, kind, typical: '' };
  const stride = Math.ceil(count / MOST_FOR_MIDDLE);
  const sample: number[] = [];
  for (let row = 0, seen = 0; row < values.length; row++)
    if (!Number.isNaN(values[row]) && seen++ % stride === 0) sample.push(values[row]);
  const middle = (sample.length - 1) >> 1;
  quickselect(sample, middle);
  const typed = kind === 'date' ? formatDate : String;
  const isBinary =
    kind === 'number' && low === 0 && high === 1 && !values.some((value) => value > 0 && value < 1);
  return {
    name,
    kind,
    typical: typed(sample[middle]),
    range: [typed(low), typed(high)],
    ...(isBinary && { isBinary }),
  };
}

function labelField({ name, levels, codes }: LabelColumn): InputField {
  const counts = countCodes(codes, levels.length);
  const fewest =
    levels.length > MOST_LEVELS ? Int32Array.from(counts).sort()[levels.length - MOST_LEVELS] : 0;
  let room = MOST_LEVELS - counts.filter((count) => count > fewest).length;
  // A level such as "NA" is always listed, since only this list tells it from a missing cell.
  const listed = levels.filter(
    (level, code) =>
      counts[code] > fewest || (counts[code] === fewest && room-- > 0) || isMissingLabel(level),
  );
  return { name, kind: 'category', typical: levels[maxIndex(counts)] ?? '', levels: listed };
}

/** Blanks the codes for a missing value, as far as the steps do so while the column still has the file's cells. */
function withoutCodes(column: Column, steps: readonly PreparingStep[]): Column {
  let [known, name] = [column, column.name];
  for (const step of steps) {
    const output = outputOfStep(step);
    if (output?.replaces !== name) continue;
    if (step.do === 'missing') known = blankValues(known, step);
    else if (!output.keepsCells) break;
    name = output.name;
  }
  return known;
}

/** In the file's order. */
export function inputFields(
  asRead: Table,
  steps: readonly PreparingStep[],
  features: string[],
  poll?: () => void,
): InputField[] {
  const wanted = columnsNeeded(steps, features);
  const keys = columnsNeeded(steps, steps.flatMap(broughtByStep));
  return asRead.columns
    .filter(({ name }) => wanted.has(name))
    .map((column) => {
      poll?.();
      const known = withoutCodes(column, steps);
      if (isNumeric(known)) return numericField(known);
      return {
        ...labelField(known),
        ...(keys.has(column.name) && { isKey: true }),
        ...(asRead.reading.mergeCase?.includes(column.name) && { ignoresCase: true }),
      };
    });
}

export const withoutJoins = (steps: readonly PreparingStep[]): PreparingStep[] =>
  steps.filter((step) => step.do !== 'join');

/** Null where no joined column is needed, or where its name would not tell it from a column of the first file. */
export function joinedInputFields(
  asRead: Table,
  steps: readonly PreparingStep[],
  features: string[],
  further: FurtherTables,
  poll?: () => void,
): InputField[] | null {
  const needed = columnsNeeded(withoutJoins(steps), features);
  const joined = steps.flatMap((step) => {
    if (step.do !== 'join') return [];
    const nameOf = new Map(step.columns.map(({ other, name }) => [other, name]));
    return further[step.file.source.id].columns.flatMap((column) => {
      const name = nameOf.get(column.name);
      return name !== undefined && needed.has(name) ? [{ ...column, name }] : [];
    });
  });
  const columns = [...asRead.columns, ...joined];
  if (joined.length === 0 || new Set(columns.map(({ name }) => name)).size < columns.length) return null;
  return inputFields({ ...asRead, columns }, withoutJoins(steps), features, poll);
}
