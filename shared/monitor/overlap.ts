import { sum } from 'd3-array';
import { formatCount, plural, quote } from '../core/format';
import type { Warning } from '../core/problem';
import type { Task } from '../core/work/task';
import { rowHashes } from '../prepare/copies';
import { recode } from '../prepare/levels';
import { cellsOf, isMissing, isNumeric, type Column, type Table } from '../table/table';
import type { Dataset } from '../task/dataset';
import { finalTraining } from '../task/sample';

/** What a new table has in common with the rows that the final fit learned from. */
export interface Overlap {
  rows: number;
  /** Those that equal a training row in every column that both tables have. */
  shared: number;
  /** The share of training rows that equal another. About as many new rows do so by chance (Good, 1953). */
  chance: number;
  /** The same, by the features and the class alone. */
  featureChance: number;
  /** The rows of a group that training had. */
  ofKnownGroups: number;
  /** A hash of each row's features and class, by which it is known in another file. */
  hashes: Float64Array;
}

/** The column with the training column's codes. A level that training lacks gets one beyond those. */
export function codedLike(column: Column, training: Column): Column {
  if (isNumeric(column)) return column;
  if (isNumeric(training)) {
    const numbers = column.levels.map(Number);
    return { ...training, values: Float64Array.from(column.codes, (code) => numbers[code] ?? NaN) };
  }
  const codeOf = new Map(training.levels.map((level, code) => [level, code]));
  const newCodes = column.levels.map((level) => codeOf.get(level) ?? training.levels.length);
  return { ...column, codes: recode(column.codes, newCodes) };
}

function repeatedShare(hashes: Float64Array): number {
  const sorted = hashes.toSorted();
  return (
    sum(sorted, (value, at) => Number(value === sorted[at - 1] || value === sorted[at + 1])) / sorted.length
  );
}

export function findOverlap(
  { prepared, dataset, task }: { prepared: Table; dataset: Dataset; task: Task },
  table: Table,
  rows: Int32Array,
  poll: () => void,
): Overlap {
  const pairs = prepared.columns.flatMap((old) => {
    const own = table.columns.find(({ name }) => name === old.name);
    return own ? { old, own: codedLike(own, old) } : [];
  });
  const hash = (some: typeof pairs, side: 'old' | 'own', index: Int32Array): Float64Array =>
    rowHashes(
      some.map((pair) => pair[side]),
      index,
      poll,
    );
  const training = Int32Array.from(new Set(finalTraining(dataset).rows));
  const known = new Map<number, number>();

  const oldHashes = hash(pairs, 'old', training);
  oldHashes.forEach((value, at) => known.set(value, training[at]));
  const isCopy = (row: number, of?: number): boolean =>
    of !== undefined &&
    pairs.every(
      ({ old, own }) => cellsOf(own)[row] === cellsOf(old)[of] || (isMissing(own, row) && isMissing(old, of)),
    );
  const group = pairs.find(({ old }) => old.name === task.group);
  const groups = new Set(group && Array.from(training, (row) => cellsOf(group.old)[row]));
  const used = pairs.filter(({ old }) => old.name === task.target || task.features.includes(old.name));
  return {
    rows: rows.length,
    shared: sum(hash(pairs, 'own', rows), (value, at) => Number(isCopy(rows[at], known.get(value)))),
    chance: repeatedShare(oldHashes),
    featureChance: repeatedShare(hash(used, 'old', training)),
    ofKnownGroups: group
      ? sum(rows, (row) => Number(!isMissing(group.own, row) && groups.has(cellsOf(group.own)[row])))
      : 0,
    hashes: hash(used, 'own', rows),
  };
}

/** The share of the rows that are training rows, beyond those that would look so by chance. */
export function copiedShare({ rows, shared, chance }: Overlap): number {
  const excess = shared / rows - chance;
  return excess > 3 * Math.sqrt((2 * chance * (1 - chance)) / rows) ? excess : 0;
}

export function describeOverlap(overlap: Overlap, { group }: Task): Warning[] {
  const { rows, shared, ofKnownGroups } = overlap;
  const some = (count: number, one: string, many: string): string =>
    `${formatCount(count)} of the ${plural(rows, 'row')} ${count === 1 ? one : many}`;
  const equal = `${some(shared, 'is', 'are')} in the training table too`;
  const warnings: Warning[] = [];
  if (copiedShare(overlap) > 0)
    warnings.push({ code: 'shared-rows', message: `${equal}, which flatters the scores.` });
  else if (shared > 0)
    warnings.push({
      code: 'shared-rows',
      message: `${equal}. Rows repeat about as often within that table, so this may be chance.`,
      note: true,
    });
  if (group !== null && ofKnownGroups > 0) {
    const message = `${some(ofKnownGroups, 'has', 'have')} a ${quote(group)} that training had, unlike the held-out rows. That can flatter the scores.`;
    warnings.push({ code: 'shared-groups', message });
  }
  return warnings;
}
