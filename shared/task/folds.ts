import { createRandom, shuffle } from '../numerics/random/random';
import { sharedInt32 } from '../numerics/arrays/shared-arrays';
import { dealGroups } from './deal-groups';
import type { Validation } from '../core/work/task';
import { countGroups, renumberGroups } from './groups';

export const NEVER_HELD_OUT = -1;

/** The shuffled rows of each class. Classes come in the order of their first row, so names change nothing. */
function shuffledClasses(labels: Int32Array, seed: number): Int32Array[] {
  const counts = new Map<number, number>();
  labels.forEach((label) => counts.set(label, (counts.get(label) ?? 0) + 1));
  // Typed lists leave no trail of outgrown copies for a collector.
  const byClass: Int32Array[] = [];
  const found: number[] = [];
  for (const [label, count] of counts) [byClass[label], found[label]] = [new Int32Array(count), 0];
  labels.forEach((label, row) => (byClass[label][found[label]++] = row));
  const classes = Array.from(counts.keys(), (label) => byClass[label]);
  const random = createRandom([seed]);
  for (const rows of classes) shuffle(rows, random);
  return classes;
}

/** Each side keeps a row where there are two to share; a lone row trains. */
function testCount(rows: number, share: number): number {
  return Math.min(rows - 1, Math.max(1, Math.round(rows * share)));
}

/** What a row is held out by: its time, or its group's latest. A row with neither comes before all. */
function orderKeys(rows: number, groups: Int32Array | null, times: Float64Array | null): Float64Array {
  const keys = new Float64Array(rows).map((_, at) => {
    if (!times) return at;
    return Number.isNaN(times[at]) ? -Infinity : times[at];
  });
  if (!groups) return keys;
  const latest = new Float64Array(rows).fill(-Infinity);
  groups.forEach((group, at) => (latest[group] = Math.max(latest[group], keys[at])));
  return keys.map((_, at) => latest[groups[at]]);
}

/** The least key of a test row, at the break between keys nearest to the share; Infinity where all tie. */
function firstTestKey(keys: Float64Array, share: number): number {
  const sorted = keys.filter(Number.isFinite).sort();
  if (sorted.length < 2) return Infinity;
  const wanted = sorted.length - testCount(sorted.length, share);
  const [before, after] = [sorted.indexOf(sorted[wanted]), sorted.lastIndexOf(sorted[wanted]) + 1];
  if (before > 0 && (after === sorted.length || wanted - before <= after - wanted)) return sorted[before];
  return after < sorted.length ? sorted[after] : Infinity;
}

/**
 * The fold in which each row is held out; a split has the one fold 0.
 * Under cross-validation, folds differ in size by at most one row, overall and within each class.
 * `groups`, numbered from 0, are never divided, and nor are equal `times` in an ordered split.
 */
export function assignFolds(
  labels: Int32Array,
  validation: Validation,
  seed: number,
  groups: Int32Array | null = null,
  times: Float64Array | null = null,
): Int32Array {
  const foldOf = sharedInt32(labels.length).fill(NEVER_HELD_OUT);
  if (validation.plan === 'ordered') {
    const keys = orderKeys(labels.length, groups, times);
    const first = firstTestKey(keys, validation.share);
    for (let at = 0; at < keys.length; at++) if (keys[at] >= first) foldOf[at] = 0;
  } else if (groups && validation.plan === 'holdout') {
    const sides = dealGroups(labels, groups, [1 - validation.share, validation.share], seed);
    foldOf.set(sides.map((side) => (side === 0 ? NEVER_HELD_OUT : 0)));
  } else if (groups && validation.plan === 'cv') {
    foldOf.set(dealGroups(labels, groups, new Array<number>(validation.folds).fill(1), seed));
  } else if (validation.plan === 'holdout') {
    for (const rows of shuffledClasses(labels, seed)) {
      for (const row of rows.subarray(0, testCount(rows.length, validation.share))) foldOf[row] = 0;
    }
  } else if (validation.plan === 'cv') {
    let dealt = 0;
    for (const rows of shuffledClasses(labels, seed)) {
      for (const row of rows) foldOf[row] = dealt++ % validation.folds;
    }
  }
  return foldOf;
}

/** Stratified folds of some training rows, with each group in one: `most`, or as many as there are groups or rows. */
export function dealFolds(
  labels: Int32Array,
  groups: Int32Array | null,
  most: number,
  seed: number,
): { folds: number; foldOf: Int32Array } {
  const numbered = groups && renumberGroups(groups);
  const folds = Math.min(most, numbered ? countGroups(numbered) : labels.length);
  return { folds, foldOf: assignFolds(labels, { plan: 'cv', folds }, seed, numbered) };
}

/** For each group, 1 where its rows lie in more than one fold. */
export function inSeveralFolds(groups: Int32Array, foldOf: Int32Array): Uint8Array {
  const someFold = new Int32Array(countGroups(groups));
  const several = new Uint8Array(someFold.length);
  groups.forEach((group, at) => (someFold[group] = foldOf[at]));
  groups.forEach((group, at) => (several[group] |= Number(someFold[group] !== foldOf[at])));
  return several;
}

/** One fit of a model. */
export interface Split {
  /** The fold that it does not train on, or null to train on every row. */
  heldOut: number | null;
  /** Its parameters are the ones shown. */
  final: boolean;
  /** It scores its held-out fold or, with none, its training rows. */
  scores: boolean;
}

/** The final fit comes first, since it is the one that the user watches. */
export function splitsOf(validation: Validation): Split[] {
  if (validation.plan === 'none') return [{ heldOut: null, final: true, scores: true }];
  if (validation.plan !== 'cv') return [{ heldOut: 0, final: true, scores: true }];
  const folds = Array.from({ length: validation.folds }, (_, heldOut) => ({
    heldOut,
    final: false,
    scores: true,
  }));
  return [{ heldOut: null, final: true, scores: false }, ...folds];
}

/** `positionsWhere` for one fold or for all the others, without a call for each of a million rows. */
function positionsByFold(foldOf: Int32Array, fold: number | null, inside: boolean): Int32Array {
  const positions = new Int32Array(foldOf.length);
  const wanted = fold ?? NEVER_HELD_OUT - 1;
  let found = 0;
  for (let position = 0; position < foldOf.length; position++) {
    positions[found] = position;
    found += +((foldOf[position] === wanted) === inside);
  }
  return positions.subarray(0, found);
}

export function trainingPositions(foldOf: Int32Array, split: Split): Int32Array {
  return positionsByFold(foldOf, split.heldOut, false);
}

export function scoredPositions(foldOf: Int32Array, split: Split): Int32Array {
  return split.scores ? positionsByFold(foldOf, split.heldOut, split.heldOut !== null) : new Int32Array(0);
}

/** The rows that any split scores. */
export function allScoredPositions(foldOf: Int32Array, { plan }: Validation): Int32Array {
  return positionsByFold(foldOf, plan === 'none' ? null : NEVER_HELD_OUT, false);
}

/** `source` at the split's training positions, without listing them. With no row held out, that is `source` itself. */
export function gatherTraining(source: Int32Array, foldOf: Int32Array, { heldOut }: Split): Int32Array {
  if (heldOut === null) return source;
  let count = 0;
  for (let at = 0; at < foldOf.length; at++) count += +(foldOf[at] !== heldOut);
  const gathered = sharedInt32(count);
  for (let at = 0, found = 0; found < count; at++) {
    gathered[found] = source[at];
    found += +(foldOf[at] !== heldOut);
  }
  return gathered;
}
