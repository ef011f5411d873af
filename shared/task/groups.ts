import { sharedInt32 } from '../numerics/arrays/shared-arrays';
import { cellsOf, type Column, isMissing } from '../table/table';

/** Each row's group, numbered from 0 in order of appearance. A row with a gap is a group of its own. */
export function groupsOf(column: Column, rows: Int32Array): Int32Array {
  const cells = cellsOf(column);
  const numbers = new Map<number, number>();
  const groups = sharedInt32(rows.length);
  let count = 0;
  rows.forEach((row, at) => {
    const known = numbers.get(cells[row]);
    groups[at] = known ?? count++;
    if (known === undefined && !isMissing(column, row)) numbers.set(cells[row], groups[at]);
  });
  return groups;
}

/** The same groups numbered from 0 without gaps, as some rows of a dataset no longer are. */
export function renumberGroups(groups: Int32Array): Int32Array {
  const numbers = new Int32Array(countGroups(groups)).fill(-1);
  let count = 0;
  return groups.map((group) => {
    if (numbers[group] < 0) numbers[group] = count++;
    return numbers[group];
  });
}

/** Of groups that are numbered from 0 without gaps. */
export function countGroups(groups: Int32Array): number {
  return groups.reduce((highest, group) => Math.max(highest, group), -1) + 1;
}

/** Calls `visit` with each class that the group holds, and its rows of that class. */
export type GroupTally = (group: number, visit: (label: number, rows: number) => void) => void;

export function tallyGroups(labels: Int32Array, groups: Int32Array): GroupTally {
  // Each group's rows are chained together, since a million small arrays would be slow.
  const first = new Int32Array(countGroups(groups)).fill(-1);
  const next = new Int32Array(groups.length);
  groups.forEach((group, at) => {
    next[at] = first[group];
    first[group] = at;
  });
  const counts = new Int32Array(countGroups(labels));
  return (group, visit) => {
    for (let at = first[group]; at >= 0; at = next[at]) counts[labels[at]]++;
    for (let at = first[group]; at >= 0; at = next[at]) {
      if (counts[labels[at]] > 0) visit(labels[at], counts[labels[at]]);
      counts[labels[at]] = 0;
    }
  };
}

/** In how many groups each class occurs. */
export function groupsOfEachClass(labels: Int32Array, groups: Int32Array, classes: number): number[] {
  const tally = tallyGroups(labels, groups);
  const counts = new Array<number>(classes).fill(0);
  for (let group = countGroups(groups) - 1; group >= 0; group--) tally(group, (label) => counts[label]++);
  return counts;
}
