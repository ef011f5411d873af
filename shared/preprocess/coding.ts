import { maxIndex, sum } from 'd3-array';
import { isNumeric, type Column, type LabelColumn } from '../table/table';
import type { Dataset } from '../task/dataset';
import type { FeatureColumn, Rows } from './rows';

export const MISSING_LEVEL = '(missing)';
export const OTHER_LEVEL = '(other)';

export interface NumberCoding {
  kind: 'number';
  feature: string;
  /** The least and the greatest value of the training rows. */
  range: [number, number];
  /** What stands for a gap that no regression fills. Null where gaps stay gaps, and while no row of the task has one. */
  fill: number | null;
  /** How many training rows have a gap. Where gaps are filled, it is left out if none has. */
  gaps?: number;
  /** The training rows hold one value or a gap, like a box that is ticked or not. */
  ticked?: true;
}

export interface LevelCoding {
  kind: 'levels';
  feature: string;
  /** The first is the baseline. Where levels are pooled, the last is "(other)". */
  groups: string[];
  /** The group of each level that was seen, by name, so that it serves another file too. Null is a missing cell. */
  seen: [level: string | null, group: number][];
  /** The group of a level that training never saw, or -1 where it has none. */
  unseenGroup: number;
  /** Where levels are pooled, the share of the training rows that "(other)" holds. */
  pooled?: number;
  /** Where the levels are held as codes, with no baseline: each one's share of the training rows. */
  shares?: Float64Array;
}

/** How one feature's cells become numbers, as learned from the training rows. */
export type Coding = NumberCoding | LevelCoding;

export function isCoded(coding: Coding): coding is LevelCoding & { shares: Float64Array } {
  return coding.kind === 'levels' && coding.shares !== undefined;
}

export type CodingHints = Pick<Dataset, 'baselines' | 'gappy' | 'missing' | 'terms' | 'labels' | 'key'>;

/** The `most` commonest levels get a group each, and the rest share one. A gap is a level. */
export function learnLevels(
  column: LabelColumn,
  rows: Int32Array,
  most: number,
  chosenBaseline?: string,
): LevelCoding {
  const levels = [...column.levels, null];
  const counts = new Int32Array(levels.length);
  for (const row of rows) counts[column.codes[row] < 0 ? levels.length - 1 : column.codes[row]]++;
  const present = [...levels.keys()].filter((code) => counts[code] > 0);
  const commonestFirst = present.toSorted((a, b) => counts[b] - counts[a]);
  const baseline = present.find((code) => levels[code] === chosenBaseline) ?? commonestFirst[0];
  const others = commonestFirst.filter((code) => code !== baseline).slice(0, most - 1);
  const kept = [baseline, ...others.sort((a, b) => a - b)];
  const pools = present.length > kept.length;
  const groupOf = new Map(kept.map((code, group) => [code, group]));
  return {
    kind: 'levels',
    feature: column.name,
    groups: [...kept.map((code) => levels[code] ?? MISSING_LEVEL), ...(pools ? [OTHER_LEVEL] : [])],
    seen: present.map((code) => [levels[code], groupOf.get(code) ?? kept.length]),
    unseenGroup: pools ? kept.length : 0,
    ...(pools && { pooled: 1 - sum(kept, (code) => counts[code]) / rows.length }),
  };
}

export function wrongKind({ name }: FeatureColumn): Error {
  return new Error(`${name} is not of the kind that was learned`);
}

export function valuesOf(column: FeatureColumn): Float64Array {
  if (!('values' in column)) throw wrongKind(column);
  return column.values;
}

/** The group of each of the column's codes, from the -1 of a gap on; -1 for a level that training never saw. */
export function groupsOfCodes({ seen }: LevelCoding, { levels }: LabelColumn): Int32Array {
  const groupOf = new Map(seen);
  return Int32Array.from([null, ...levels], (level) => groupOf.get(level) ?? -1);
}

/** Each row's group. A row that is shared among groups takes the one with the largest share. */
export function levelGroupsOf(coding: LevelCoding, column: FeatureColumn, rows: Int32Array): Int32Array {
  if (column.kind === 'shares')
    return rows.map((row) => column.parts[maxIndex(column.parts, ({ shares }) => shares[row])].group);
  if (isNumeric(column)) throw wrongKind(column);
  const groupOf = groupsOfCodes(coding, column).map((group) => (group < 0 ? coding.unseenGroup : group));
  const groups = new Int32Array(rows.length);
  for (let at = 0; at < rows.length; at++) groups[at] = groupOf[column.codes[rows[at]] + 1];
  return groups;
}

/** Whether the model has learned from rows with a gap in this feature. */
export function hadGaps(coding: Coding): boolean {
  if (coding.kind === 'levels') return coding.seen.some(([level]) => level === null);
  return coding.gaps === undefined ? coding.fill === null : coding.gaps > 0;
}

/** Tells the rows with a level, or a gap, that training never saw. */
export function unseenTest(coding: Coding, column: Column): (row: number) => boolean {
  if (isNumeric(column)) return hadGaps(coding) ? () => false : (row) => Number.isNaN(column.values[row]);
  if (coding.kind !== 'levels') throw wrongKind(column);
  const groupOf = groupsOfCodes(coding, column);
  return (row) => groupOf[column.codes[row] + 1] < 0;
}

/** 1 for each row with a level that training never saw. */
export function unseenRows(codings: Coding[], { columns, index }: Rows<Column>): Uint8Array {
  const unseen = new Uint8Array(index.length);
  codings.forEach((coding, source) => {
    const column = columns[source];
    if (coding.kind !== 'levels' || isNumeric(column)) return;
    const isUnseen = unseenTest(coding, column);
    for (let at = 0; at < index.length; at++) if (isUnseen(index[at])) unseen[at] = 1;
  });
  return unseen;
}

/** What becomes of a level that training never saw, in a sentence. */
export function describeUnseen(codings: Coding[]): string {
  const hasNoGroup = codings.some(
    (coding) => coding.kind === 'levels' && !isCoded(coding) && coding.unseenGroup < 0,
  );
  const otherwise = hasNoGroup ? 'it goes the way of most rows' : 'as the baseline';
  return codings.some(isCoded)
    ? `It counts as an average level in a category of many levels, else ${otherwise}.`
    : `It counts as “${OTHER_LEVEL}” where there is one, else ${otherwise}.`;
}
