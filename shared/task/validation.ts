import { formatCount, plural, quote, quoteList } from '../core/format';
import { Problem, type Remedy, type Warning } from '../core/problem';
import type { Validation } from '../core/work/task';
import { gather } from '../numerics/arrays/positions';
import { countCodes } from '../table/classes';
import { scoredPositions, splitsOf, trainingPositions } from './folds';
import { countGroups, groupsOfEachClass } from './groups';
import { CROSS_VALIDATE, leaveOutClasses, SCORE_TRAINING, UNGROUP } from './remedies';

export function describeValidation(validation: Validation, group: string | null = null): string {
  if (validation.plan === 'none') return 'None: scored on the training rows';
  const grouped = group === null ? '' : `, grouped by ${quote(group)}`;
  if (validation.plan === 'cv') return `${validation.folds}-fold stratified cross-validation${grouped}`;
  const percent = `${Number((100 * validation.share).toPrecision(4))}%`;
  const about = group === null ? '' : 'about ';
  if (validation.plan === 'holdout')
    return `Stratified holdout${grouped}: ${about}${group === null ? 'a random ' : ''}${percent} of the rows are the test rows`;
  return validation.by === undefined
    ? `Ordered split${grouped}: ${about}the last ${percent} of the rows are the test rows`
    : `Split by ${quote(validation.by)}${grouped}: about the latest ${percent} of the rows are the test rows`;
}

/** The word that goes with every score, so that a training score never passes for a held-out one. */
export function scoreBasis(validation: Validation): 'training' | 'held-out' {
  return validation.plan === 'none' ? 'training' : 'held-out';
}

interface Folded {
  classes: string[];
  positive: string | null;
  labels: Int32Array;
  foldOf: Int32Array;
  validation: Validation;
  group: string | null;
  groups: Int32Array | null;
}

function withFolds(folds: number): Remedy {
  return { label: `Use ${folds} folds`, task: { validation: { plan: 'cv', folds } } };
}

function checkGroupCount({ group, groups, validation }: Folded): void {
  if (group === null || !groups) return;
  const count = countGroups(groups);
  const needed = validation.plan === 'cv' ? validation.folds : 2;
  if (count >= needed) return;
  const needs = validation.plan === 'cv' ? `${needed} folds need` : 'A split needs';
  const message = `${needs} at least ${needed} groups, and ${quote(group)} has only ${count}.`;
  throw new Problem('too-few-groups', message, count >= 2 ? withFolds(count) : UNGROUP);
}

function checkFolds(folded: Folded, folds: number): Warning[] {
  const { classes, labels, groups } = folded;
  if (labels.length < folds) {
    const message = `${folds} folds need at least ${folds} rows, and there are only ${labels.length}.`;
    throw new Problem('too-few-rows', message, SCORE_TRAINING);
  }
  const unit = groups ? 'group' : 'row';
  const counts = groups
    ? groupsOfEachClass(labels, groups, classes.length)
    : countCodes(labels, classes.length);
  const rare = classes.filter((_, label) => counts[label] < folds);
  if (rare.length === 0) return [];
  const fewest = Math.min(...counts);
  const single = classes.filter((_, label) => counts[label] === 1);
  if (classes.length === 2 && single.length > 0) {
    const message = `${quote(single[0])} has only 1 ${unit}, so no model can both learn it and be tested on it.`;
    throw new Problem('rare-class', message, groups ? UNGROUP : SCORE_TRAINING);
  }
  const named =
    rare.length === 1
      ? `${quote(rare[0])} has only ${plural(fewest, unit)}, fewer than the ${folds} folds`
      : `${quoteList(rare)} each have fewer ${unit}s than the ${folds} folds`;
  if (fewest === 1) {
    const message = `${named}. A class of one ${unit} is never learned when that ${unit} is tested.`;
    const remedy = leaveOutClasses(folded, single) ?? (groups ? UNGROUP : SCORE_TRAINING);
    return [{ code: 'rare-class', message, remedy }];
  }
  return [
    {
      code: 'rare-class',
      message: `${named}, so some folds test none and the scores say little of them.`,
      remedy: withFolds(fewest),
    },
  ];
}

function nothingHeldOut({ validation, group }: Folded): Problem {
  if (validation.plan !== 'ordered' || validation.by === undefined)
    return new Problem('too-few-rows', 'There are too few rows to hold any out.', SCORE_TRAINING);
  const by = quote(validation.by);
  const tie =
    group === null ? `No row has a later ${by}` : `No group of ${quote(group)} ends at a later ${by}`;
  return new Problem(
    'no-later-rows',
    `${tie} than another, so there are no latest rows to test on.`,
    CROSS_VALIDATE,
  );
}

function checkSplit(folded: Folded): Warning[] {
  const { classes, labels, foldOf, validation } = folded;
  const [split] = splitsOf(validation);
  const absentFrom = (positions: Int32Array): string[] => {
    const counts = countCodes(gather(labels, positions), classes.length);
    return classes.filter((_, label) => counts[label] === 0);
  };
  const tested = scoredPositions(foldOf, split);
  if (tested.length === 0) throw nothingHeldOut(folded);
  const [unlearned, untested] = [absentFrom(trainingPositions(foldOf, split)), absentFrom(tested)];
  const sorted = validation.plan === 'ordered';
  const hint = sorted && validation.by === undefined ? ' The file may be sorted by class.' : '';
  const warnings: Warning[] = [];
  if (unlearned.length > 0) {
    const message = `The training rows hold no ${quoteList(unlearned)}, which no model can then learn.${hint}`;
    if (classes.length - unlearned.length < 2)
      throw new Problem('training-misses-class', message, CROSS_VALIDATE);
    warnings.push({ code: 'training-misses-class', message, remedy: CROSS_VALIDATE });
  }
  if (untested.length > 0) {
    const present = classes.filter((name) => !untested.includes(name));
    const holds = present.length === 1 ? `one class only, ${quote(present[0])}` : `no ${quoteList(untested)}`;
    const pronoun = untested.length === 1 ? 'it' : 'them';
    const silent = present.length === 1 ? quoteList(untested) : pronoun;
    warnings.push({
      code: 'test-misses-class',
      message: `The ${formatCount(tested.length)} test rows hold ${holds}, so the scores say nothing about ${silent}.${hint}`,
      remedy: sorted ? CROSS_VALIDATE : leaveOutClasses(folded, untested),
    });
  }
  return warnings;
}

/** What the plan cannot show for these rows. Throws where it can show nothing. */
export function checkValidation(folded: Folded): Warning[] {
  const { validation } = folded;
  if (validation.plan === 'none') return [];
  checkGroupCount(folded);
  return validation.plan === 'cv' ? checkFolds(folded, validation.folds) : checkSplit(folded);
}
