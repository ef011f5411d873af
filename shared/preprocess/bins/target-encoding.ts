/**
 * A category of too many levels to bin becomes a number for a class: each level's share of it, shrunk towards that
 * of all rows (Micci-Barreca, 2001). A training row takes its value from the other folds' rows, or else a rare
 * level would give away its own rows' classes.
 */

import { range } from 'd3-array';
import { countCodes } from '../../table/classes';
import { dealFolds } from '../../task/folds';
import type { Outcomes } from '../preprocessor';

export interface TargetEncoding {
  /** The value of a level that training never saw, and then that of each level. */
  means: Float64Array;
  /** The value of each training row. */
  crossFitted: Float64Array;
}

/** A level counts so many more rows, in the overall share. */
const PRIOR_ROWS = 10;
const FOLDS = 10;
/** Only the commonest classes get a number. */
const MOST_CLASSES = 10;

/** How many numbers stand for one category. */
function encodedWidth(classes: number): number {
  return classes > 2 ? Math.min(classes, MOST_CLASSES) : 1;
}

/** `levelOf` gives each training row one of so many `levels`. */
export function encodeByTarget(levelOf: Int32Array, levels: number, outcomes: Outcomes): TargetEncoding[] {
  const { labels, groups, classes } = outcomes;
  const { folds, foldOf } = dealFolds(labels, groups, FOLDS, levels);

  /** How many of the rows that pass the test each level has: in all, and outside a row's fold. */
  const tally = (test: (row: number) => boolean) => {
    const [all, byFold] = [new Int32Array(levels), new Int32Array(levels * folds)];
    for (let row = 0; row < labels.length; row++) {
      if (!test(row)) continue;
      all[levelOf[row]]++;
      byFold[levelOf[row] * folds + foldOf[row]]++;
    }
    return { all, outside: (row: number) => all[levelOf[row]] - byFold[levelOf[row] * folds + foldOf[row]] };
  };

  const rows = tally(() => true);
  const counts = countCodes(labels, classes.length);
  const commonestFirst = range(classes.length).sort((a, b) => counts[b] - counts[a]);
  return commonestFirst.slice(0, encodedWidth(classes.length)).map((label) => {
    const hits = tally((row) => labels[row] === label);
    const share = counts[label] / labels.length;
    const shrunk = (hit: number, all: number): number => (hit + PRIOR_ROWS * share) / (all + PRIOR_ROWS);
    return {
      means: new Float64Array(1 + levels).map((_, at) =>
        at === 0 ? shrunk(0, 0) : shrunk(hits.all[at - 1], rows.all[at - 1]),
      ),
      crossFitted: new Float64Array(labels.length).map((_, row) =>
        shrunk(hits.outside(row), rows.outside(row)),
      ),
    };
  });
}
