/**
 * A margin is a row's score for its own class less its score for another class.
 * Classes are separable when some direction of the weights raises a margin and lowers none, so that the
 * likelihood has no maximum (Albert and Anderson, 1984). The size of the weights says nothing about that:
 * outliers and narrow overlaps give large, finite ones.
 */

import type { Position } from '../../numerics/optimize/line-search';
import { contestedCurvature } from '../../wasm/passes/hessian';
import { countMargins, outcomeRanges } from '../../wasm/passes/margins';
import { Curvature, curvatureAt } from './curvature';
import type { OutcomeRows } from './linear-model';
import { newtonFrom, workOf } from './optimum';
import type { Penalized } from './penalized';

/** Classes and terms are given by their indices in the training data. */
export type Separation =
  /** Every row of these classes can be told from every row of any other. */
  | { extent: 'whole'; classes: number[] }
  /** Some rows of these classes can be told apart with certainty, by `term` alone where it is given. */
  | { extent: 'part'; classes: number[]; term?: number };

/** A row's margin over another class is contested while that class's probability is above this. */
const CONTESTED = 1e-6;
/** Well below −log(CONTESTED). A fit with no larger margin is not separated, and needs no Hessian to show it. */
const SUSPECT_MARGIN = 8;
const CONTESTED_RIDGE = 1e-10;
/** Of a direction about 1 long, a smaller margin is rounding. */
const MOVED = 1e-4;

/** For each outcome, the share of the margins that it takes part in, on either side, that were counted. */
function countedShares({ outcomes, counts, matrix }: OutcomeRows, counted: Int32Array): number[] {
  return counts.map((count, own) => {
    let sum = 0;
    for (let rival = 0; rival < outcomes; rival++) {
      sum += counted[own * outcomes + rival] + counted[rival * outcomes + own];
    }
    return sum / (count * (outcomes - 1) + matrix.rows - count);
  });
}

function classesWhere(rows: OutcomeRows, test: (outcome: number) => boolean): number[] {
  return rows.outcomeClasses.filter((_, outcome) => test(outcome)).sort((a, b) => a - b);
}

/** A term on which a class lies at or beyond the extreme of all others, such as a level that it never has. */
export function separationByTerm({ rows, poll }: Penalized): Separation | null {
  const { least, greatest } = outcomeRanges(rows, poll);
  for (let term = 0; term < rows.matrix.columns; term++) {
    poll();
    const [lows, highs] = [least, greatest].map((all) =>
      all.subarray(term * rows.outcomes, (term + 1) * rows.outcomes),
    );
    const liesBelow = (own: number): boolean =>
      lows.every((low, other) => other === own || highs[own] <= low);
    const liesAbove = (own: number): boolean =>
      highs.every((high, other) => other === own || lows[own] >= high);
    const classes = classesWhere(rows, (own) => liesBelow(own) || liesAbove(own));
    if (classes.length > 0) return { extent: 'part', classes, term };
  }
  return null;
}

/**
 * Under separation Newton's step raises some margin by at least 1 wherever it is taken, as otherwise it
 * would give positive row weights under which the gradient vanishes. So a small step proves a maximum.
 */
function hasMaximum(problem: Penalized, { point, gradient }: Position): boolean {
  const curvature = curvatureAt(problem, point);
  if (curvature.flatDirection()) return false;
  const isLarge = (margin: number): boolean => Math.abs(margin) > 0.25;
  return countMargins(problem.rows, curvature.solve(gradient), isLarge, problem.poll).every(
    (count) => count === 0,
  );
}

/** Counts the margins that change along a direction which alters no contested margin; null where there is none. */
function freeMargins(problem: Penalized, start: Position): Int32Array | null {
  const { rows, frame, poll } = problem;
  const top = newtonFrom(problem, start).position;
  const contested = contestedCurvature(rows, frame, top.point, CONTESTED, poll);
  const free = new Curvature(problem, contested, CONTESTED_RIDGE).flatDirection();
  if (!free || hasMaximum(problem, top)) return null;
  return countMargins(rows, free, (margin) => Math.abs(margin) > MOVED, poll);
}

/** `top` is where the search for the optimum of a problem without a penalty ended. */
export function findSeparation(problem: Penalized, top: Position): Separation | null {
  const { rows, poll } = problem;
  const sharesAbove = (least: number): number[] =>
    countedShares(
      rows,
      countMargins(rows, top.point, (margin) => margin > least, poll),
    );
  if (sharesAbove(1).every((share) => share === 1)) {
    return { extent: 'whole', classes: classesWhere(rows, () => true) };
  }

  if (sharesAbove(SUSPECT_MARGIN).every((share) => share === 0)) return null;

  // Without a Hessian, only a class that the fit has ruled in or out for every row can be recognised.
  const { dense } = workOf(problem);
  const free = dense ? freeMargins(problem, top) : null;
  let shares: number[] = [];
  if (free) shares = countedShares(rows, free);
  else if (!dense) shares = sharesAbove(-Math.log(CONTESTED));
  const whole = classesWhere(rows, (outcome) => shares[outcome] === 1);
  if (whole.length > 0) return { extent: 'whole', classes: whole };
  const partly = free ? classesWhere(rows, (outcome) => shares[outcome] > 0) : [];
  return separationByTerm(problem) ?? (partly.length > 0 ? { extent: 'part', classes: partly } : null);
}
