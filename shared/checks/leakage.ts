/** Columns that tell the class, as one recorded after the outcome does. Each test gives its evidence, or null. */

import { max, min, pairs, range, sort, sum } from 'd3-array';
import { formatAlike, formatCount, quote, quoteList } from '../core/format';
import { LIMITS } from '../core/limits';
import type { Task } from '../core/work/task';
import { gather, positionsWhere, valuesAt } from '../numerics/arrays/positions';
import { sortedPresent } from '../numerics/statistics/sorted';
import { classesOf } from '../table/classes';
import { cellsOf, formatDate, isMissing, isNumeric, type Column, type Table } from '../table/table';
import { findColumn, type Dataset } from '../task/dataset';
import { tiedToTarget } from '../task/formula-leaks';
import { stratifiedSample, type ClassedRows } from '../task/sample';

type Test = (column: Column, rows: ClassedRows) => string | null;

const SCREENING_ROWS = 4_000;
const FEWEST_SCREENED_OF_A_CLASS = 200;
/** With fewer rows on its smaller side, a perfect match may be chance. */
const FEWEST_TELLING_ROWS = 8;
/** A near copy makes at most this share of the mistakes that guessing the largest class does. */
const NEAR = 0.1;
const FEWEST_CUT_ROWS = 30;
/** Among so many rows, classes that never overlap are suspect whatever the gap between them. */
const MANY_ROWS = 1_000;
const FEWEST_PARTED_ROWS = 500;
const NEIGHBOURS = 10;
/** The gap at a cut is one between neighbouring rows like any other, and so rarely this many times their mean. */
const WIDEST_CUT_GAP = 10;

function inRows(mistakes: number, rows: number): string {
  return mistakes === 0 ? 'in every row' : `in all but ${formatCount(mistakes)} of ${formatCount(rows)} rows`;
}

const missingByClass: Test = (column, { rows, labels, classes }) => {
  const [gaps, filled] = [new Int32Array(classes.length), new Int32Array(classes.length)];
  for (let at = 0; at < rows.length; at++) (isMissing(column, rows[at]) ? gaps : filled)[labels[at]]++;
  const mistakes = sum(gaps, (count, k) => Math.min(count, filled[k]));
  const smaller = Math.min(sum(gaps), sum(filled));
  if (smaller < FEWEST_TELLING_ROWS || mistakes > NEAR * smaller) return null;
  const lacking = classes.filter((_, k) => gaps[k] > filled[k]);
  return `it is missing for ${quoteList(lacking, 3)} and filled for the rest, ${inRows(mistakes, rows.length)}`;
};

/** For each value, its rows of each class; null where there are more than `most` values. */
function crossTable(
  column: Column,
  { rows, labels, classes }: ClassedRows,
  most: number,
): Int32Array[] | null {
  const cells = cellsOf(column);
  const counts = new Map<number, Int32Array>();
  for (let at = 0; at < rows.length; at++) {
    let ofValue = counts.get(cells[rows[at]]);
    if (!ofValue) {
      if (counts.size === most) return null;
      ofValue = new Int32Array(classes.length);
      counts.set(cells[rows[at]], ofValue);
    }
    ofValue[labels[at]]++;
  }
  return [...counts.values()];
}

const recodesClass: Test = (column, labelled) => {
  const { rows, classes } = labelled;
  // A number is a code only with about as many values as there are classes, a gap among them.
  const table = crossTable(column, labelled, classes.length + (isNumeric(column) ? 1 : LIMITS.levels));
  if (!table) return null;
  const guessing = rows.length - (max(classes, (_, k) => sum(table, (counts) => counts[k])) ?? 0);
  const mistakes = rows.length - sum(table, (counts) => max(counts));
  // Any level fits its own first row, so each level beyond one a class counts as a mistake.
  const unearned = Math.max(0, table.length - classes.length);
  if (guessing < FEWEST_TELLING_ROWS || mistakes + unearned > NEAR * guessing) return null;
  return `its value tells the class ${inRows(mistakes, rows.length)}`;
};

/** The gap above `low`, in mean gaps between the rows around it: about 2 at a cut, far more between two species. */
function relativeGap(sorted: Float64Array, low: number): number {
  const below = sorted.lastIndexOf(low);
  const gap = sorted[below + 1] - low;
  const [first, last] = [
    Math.max(0, below + 1 - NEIGHBOURS),
    Math.min(sorted.length - 1, below + NEIGHBOURS),
  ];
  const spacing = (sorted[last] - sorted[first] - gap) / (last - first - 1);
  const resolution = min(pairs(sorted, (a, b) => b - a).filter((step) => step > 0)) ?? 0;
  return gap <= 1.5 * resolution ? 1 : gap / spacing;
}

const wasCutIntoClasses: Test = (column, { rows, labels, classes }) => {
  if (!isNumeric(column)) return null;
  const all = range(classes.length).map(() => ({ low: Infinity, high: -Infinity, count: 0 }));
  for (let at = 0; at < rows.length; at++) {
    const [value, span] = [column.values[rows[at]], all[labels[at]]];
    if (Number.isNaN(value)) continue;
    span.low = Math.min(span.low, value);
    span.high = Math.max(span.high, value);
    span.count++;
  }
  const spans = all.filter(({ count }) => count > 0).sort((a, b) => a.low - b.low);
  const filled = sum(spans, ({ count }) => count);
  const outsideLargest = filled - (max(spans, ({ count }) => count) ?? 0);
  if (filled < Math.max(FEWEST_CUT_ROWS, rows.length / 2) || outsideLargest < FEWEST_TELLING_ROWS)
    return null;
  const borders = pairs(spans);
  if (borders.some(([a, b]) => a.high >= b.low)) return null;
  if (filled < MANY_ROWS) {
    const sorted = sortedPresent(valuesAt(column.values, rows));
    // A class with one value only, such as a refund of 0, is a rule and not a cluster.
    const gaps = borders.map(([a, b]) =>
      a.low === a.high || b.low === b.high ? 1 : relativeGap(sorted, a.high),
    );
    if (sum(gaps) > WIDEST_CUT_GAP * gaps.length) return null;
  }
  return 'each class has a range of it to itself, as if the classes were cut from it';
};

/** The cut that parts two sorted lists with the fewest mistakes: `low` is taken to lie at or below it. */
function bestCut(low: Float64Array, high: Float64Array): { cut: number; mistakes: number } {
  let best = { cut: -Infinity, mistakes: low.length };
  let passed = 0;
  low.forEach((cut, at) => {
    while (passed < high.length && high[passed] <= cut) passed++;
    const mistakes = low.length - 1 - at + passed;
    if (mistakes < best.mistakes) best = { cut, mistakes };
  });
  return best;
}

/** Such as what accepted applicants went on to spend, where a few of them spent nothing. */
const nearlyPartsClasses: Test = (column, { rows, labels, classes }) => {
  if (!isNumeric(column) || classes.length !== 2) return null;
  const sides = classes.map((name, k) => {
    const own = rows.filter((_, at) => labels[at] === k);
    return { name, values: sortedPresent(valuesAt(column.values, own)) };
  });
  const counts = sides.map(({ values }) => values.length);
  if (sum(counts) < rows.length / 2 || Math.min(...counts) < FEWEST_TELLING_ROWS) return null;
  const [low, high] = sort(sides, ({ values }) => values[values.length >> 1]);
  const { cut, mistakes } = bestCut(low.values, high.values);
  if (mistakes > NEAR * Math.min(...counts)) return null;
  const isOneValue = cut === low.values[0];
  // In a small table, one good measurement may part two species as well as that.
  if (!isOneValue && sum(counts) < FEWEST_PARTED_ROWS) return null;
  const [bound, beyond] =
    column.kind === 'date' ? [formatDate(cut), 'later'] : [formatAlike([cut], 3)[0], 'higher'];
  return `it is ${isOneValue ? '' : 'up to '}${bound} for ${quote(low.name)} and ${beyond} for ${quote(high.name)}, ${inRows(mistakes, sum(counts))}`;
};

/** The rows of all the target's classes, chosen or not: two of several may lie apart by nature, but hardly all. */
function everyClass(table: Table, task: Task, dataset: Dataset): ClassedRows {
  const target = classesOf(findColumn(table, task.target));
  if (!target || target.names.length === dataset.classes.length) return dataset;
  const rows = positionsWhere(table.rows, (row) => target.codes[row] >= 0);
  return { rows, labels: gather(target.codes, rows), classes: target.names, seed: task.seed };
}

/** Gives the evidence against a column, or null. A sample screens it, and all rows confirm. */
export function leakageFinder(
  table: Table,
  task: Task,
  dataset: Dataset,
  poll: () => void,
): (column: Column) => string | null {
  const screened = (all: ClassedRows, tests: Test[]): ((column: Column) => string | null)[] => {
    poll();
    const sample = stratifiedSample(all, SCREENING_ROWS, FEWEST_SCREENED_OF_A_CLASS);
    return tests.map((test) => (column) => test(column, sample) && test(column, all));
  };
  const finders = [
    ...screened(dataset, [missingByClass, recodesClass]),
    ...screened(everyClass(table, task, dataset), [wasCutIntoClasses, nearlyPartsClasses]),
  ];
  const tied = tiedToTarget(table.lineage, task.target);
  return (column) =>
    tied.has(column.name)
      ? `it ${tied.get(column.name)}`
      : finders.reduce<string | null>((evidence, find) => {
          poll();
          return evidence ?? find(column);
        }, null);
}
