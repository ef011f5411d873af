import { LIMITS } from '../core/limits';
import { medianOf } from '../numerics/statistics/median';
import { type Column, isNumeric, type LabelColumn, type NumericColumn } from '../table/table';
import type { Dataset } from '../task/dataset';

export const MISSING_LEVEL = '(missing)';
export const OTHER_LEVEL = '(other)';

export interface NumberCoding {
  kind: 'number';
  feature: string;
  /** The median. It is slow to find, so it is null while no row of the task needs it; see `withFill`. */
  fill: number | null;
  /** The training rows hold one value or a gap, like a box that is ticked or not. The fill is then another value. */
  ticked?: true;
}

export interface LevelCoding {
  kind: 'levels';
  feature: string;
  /** The first is the baseline; each other gets an indicator. */
  groups: string[];
  /** The group of each level that was seen, by name, so that it serves another file too. Null is a missing cell. */
  seen: [level: string | null, group: number][];
  unseenGroup: number;
}

/** How one feature's cells become numbers, as learned from the training rows. */
export type Coding = NumberCoding | LevelCoding;

export type CodingHints = Pick<Dataset, 'baselines' | 'gappy'>;

function learnFill(
  { values }: NumericColumn,
  rows: Int32Array,
  buffer: Float64Array = new Float64Array(rows.length),
): Pick<NumberCoding, 'fill' | 'ticked'> {
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    if (!Number.isNaN(values[rows[at]])) buffer[count++] = values[rows[at]];
  }
  if (count === 0) return { fill: 0 };
  const present = buffer.subarray(0, count);
  if (count < rows.length && present.every((value) => value === present[0]))
    return { fill: present[0] === 0 ? 1 : 0, ticked: true };
  return { fill: medianOf(present) };
}

function learnLevels(column: LabelColumn, rows: Int32Array, chosenBaseline: string | undefined): LevelCoding {
  const levels = [...column.levels, null];
  const counts = new Int32Array(levels.length);
  for (const row of rows) counts[column.codes[row] < 0 ? levels.length - 1 : column.codes[row]]++;
  const present = [...levels.keys()].filter((code) => counts[code] > 0);
  const commonestFirst = present.toSorted((a, b) => counts[b] - counts[a]);
  const baseline = present.find((code) => levels[code] === chosenBaseline) ?? commonestFirst[0];
  const others = commonestFirst.filter((code) => code !== baseline).slice(0, LIMITS.levels - 1);
  const kept = [baseline, ...others.sort((a, b) => a - b)];
  const pools = present.length > kept.length;
  const groupOf = new Map(kept.map((code, group) => [code, group]));
  return {
    kind: 'levels',
    feature: column.name,
    groups: [...kept.map((code) => levels[code] ?? MISSING_LEVEL), ...(pools ? [OTHER_LEVEL] : [])],
    seen: present.map((code) => [levels[code], groupOf.get(code) ?? kept.length]),
    unseenGroup: pools ? kept.length : 0,
  };
}

export function learnCoding(column: Column, rows: Int32Array, { baselines, gappy }: CodingHints): Coding {
  if (!isNumeric(column))
    return learnLevels(column, rows, baselines.find(({ feature }) => feature === column.name)?.level);
  return {
    kind: 'number',
    feature: column.name,
    ...(gappy.includes(column.name) ? learnFill(column, rows) : { fill: null }),
  };
}

/** The coding, ready for the gaps of another table. `rows` are those that it was learned from; `buffer` is as long. */
export function withFill(coding: Coding, column: Column, rows: Int32Array, buffer: Float64Array): Coding {
  if (coding.kind !== 'number' || coding.fill !== null || !isNumeric(column)) return coding;
  return { ...coding, ...learnFill(column, rows, buffer) };
}

/** The cells of a number feature, and what stands for a gap in them. */
export function numberSource({ fill }: NumberCoding, column: Column): { source: Float64Array; fill: number } {
  if (!isNumeric(column)) throw new Error(`${column.name} is not of the kind that was learned`);
  return { source: column.values, fill: fill ?? NaN };
}

/** Each row's group. A row with a level that training never saw is flagged in `unseen`. */
export function levelGroupsOf(
  coding: LevelCoding,
  column: Column,
  rows: Int32Array,
  unseen?: Uint8Array,
): Uint8Array {
  if (isNumeric(column)) throw new Error(`${column.name} is not of the kind that was learned`);
  const seen = new Map(coding.seen);
  const groupOfCode = [null, ...column.levels].map((level) => seen.get(level) ?? -1);
  const groups = new Uint8Array(rows.length);
  for (let at = 0; at < rows.length; at++) {
    const group = groupOfCode[column.codes[rows[at]] + 1];
    groups[at] = group < 0 ? coding.unseenGroup : group;
    if (group < 0 && unseen) unseen[at] = 1;
  }
  return groups;
}
