import { formatCount, plural, quote, quoteList } from '../format';
import { Problem, type Remedy, type Warning } from '../problem';
import { countCodes } from './classes';
import { gather, scoredPositions, splitsOf, trainingPositions } from './folds';
import type { Validation } from './task';

const CROSS_VALIDATE: Remedy = {
  label: 'Use cross-validation',
  task: { validation: { plan: 'cv', folds: 5 } },
};
const SCORE_TRAINING: Remedy = {
  label: 'Score on the training rows',
  task: { validation: { plan: 'none' } },
};

export function describeValidation(validation: Validation): string {
  if (validation.plan === 'none') return 'None: scored on the training rows';
  if (validation.plan === 'cv') return `${validation.folds}-fold stratified cross-validation`;
  const percent = `${Number((100 * validation.share).toPrecision(4))}%`;
  return validation.plan === 'holdout'
    ? `Stratified holdout: a random ${percent} of the rows are the test rows`
    : `Ordered split: the last ${percent} of the rows are the test rows`;
}

/** The word that goes with every score, so that a training score never passes for a held-out one. */
export function scoreBasis(validation: Validation): 'training' | 'held-out' {
  return validation.plan === 'none' ? 'training' : 'held-out';
}

interface Folded {
  classes: string[];
  labels: Int32Array;
  foldOf: Int32Array;
  validation: Validation;
}

function leaveOut(classes: string[], rare: string[]): Remedy | undefined {
  const kept = classes.filter((name) => !rare.includes(name));
  return kept.length < 2 ? undefined : { label: `Leave out ${quoteList(rare, 2)}`, task: { classes: kept } };
}

function checkFolds({ classes, labels }: Folded, folds: number): Warning[] {
  if (labels.length < folds) {
    const message = `${folds} folds need at least ${folds} rows, and there are only ${labels.length}.`;
    throw new Problem('too-few-rows', message, SCORE_TRAINING);
  }
  const counts = countCodes(labels, classes.length);
  const rare = classes.filter((_, label) => counts[label] < folds);
  if (rare.length === 0) return [];
  const fewest = Math.min(...counts);
  const single = classes.filter((_, label) => counts[label] === 1);
  if (classes.length - single.length < 2 && classes.length === 2) {
    const message = `${quote(single[0])} has only 1 row, so no model can both learn it and be tested on it.`;
    throw new Problem('rare-class', message, SCORE_TRAINING);
  }
  const named =
    rare.length === 1
      ? `${quote(rare[0])} has only ${plural(fewest, 'row')}, fewer than the ${folds} folds`
      : `${quoteList(rare)} each have fewer rows than the ${folds} folds`;
  if (fewest === 1) {
    const message = `${named}. A class of one row is never learned when that row is tested.`;
    return [{ code: 'rare-class', message, remedy: leaveOut(classes, single) ?? SCORE_TRAINING }];
  }
  const remedy: Remedy = {
    label: `Use ${fewest} folds`,
    task: { validation: { plan: 'cv', folds: fewest } },
  };
  return [
    {
      code: 'rare-class',
      message: `${named}, so some folds test none and the scores say little of them.`,
      remedy,
    },
  ];
}

function checkSplit({ classes, labels, foldOf, validation }: Folded): Warning[] {
  const [split] = splitsOf(validation);
  const absentFrom = (positions: Int32Array): string[] => {
    const counts = countCodes(gather(labels, positions), classes.length);
    return classes.filter((_, label) => counts[label] === 0);
  };
  const tested = scoredPositions(foldOf, split);
  if (tested.length === 0)
    throw new Problem('too-few-rows', 'There are too few rows to hold any out.', SCORE_TRAINING);
  const [unlearned, untested] = [absentFrom(trainingPositions(foldOf, split)), absentFrom(tested)];
  const sorted = validation.plan === 'ordered';
  const hint = sorted ? ' The file may be sorted by class.' : '';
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
    const silent = present.length === 1 ? quoteList(untested) : untested.length === 1 ? 'it' : 'them';
    warnings.push({
      code: 'test-misses-class',
      message: `The ${formatCount(tested.length)} test rows hold ${holds}, so the scores say nothing about ${silent}.${hint}`,
      remedy: sorted ? CROSS_VALIDATE : leaveOut(classes, untested),
    });
  }
  return warnings;
}

/** What the plan cannot show for these rows. Throws where it can show nothing. */
export function checkValidation(folded: Folded): Warning[] {
  const { validation } = folded;
  if (validation.plan === 'none') return [];
  return validation.plan === 'cv' ? checkFolds(folded, validation.folds) : checkSplit(folded);
}
