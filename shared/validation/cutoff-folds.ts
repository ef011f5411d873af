import { Problem } from '../core/problem';
import type { Task } from '../core/work/task';
import { gather } from '../numerics/arrays/positions';
import { weightsAt } from '../numerics/statistics/weighted';
import type { Dataset } from '../task/dataset';
import { dealFolds, splitsOf, type Split } from '../task/folds';
import { renumberGroups } from '../task/groups';
import { finalTraining } from '../task/sample';

export const CUTOFF_FOLDS = 5;

/** A rule chooses from rows that a fit did not see. Only cross-validation has those beside the ones that it judges. */
export function needsCutoffFolds({ classes, cutoffRule, validation }: Task): boolean {
  return (
    cutoffRule !== null && cutoffRule.by !== 'budget' && classes.length === 2 && validation.plan !== 'cv'
  );
}

/** Stratified folds of the final fit's training rows, with each group in one. */
function cutoffSplits(dataset: Dataset): { dataset: Dataset; split: Split }[] {
  const { positions, rows, labels } = finalTraining(dataset);
  const groups = dataset.groups && renumberGroups(gather(dataset.groups, positions));
  const { folds, foldOf } = dealFolds(labels, groups, CUTOFF_FOLDS, dataset.seed);
  if (folds < 2) {
    const message = `A rule chooses the cut-off by holding some training rows out, and there is only one ${groups ? 'group' : 'row'} to train on.`;
    throw new Problem('too-few-for-cutoff', message, {
      label: 'Set the cut-off by hand',
      task: { cutoffRule: null },
    });
  }
  const validation = { plan: 'cv', folds } as const;
  const weights = dataset.weights && weightsAt(dataset.weights, positions);
  const inner = { ...dataset, key: undefined, rows, labels, groups, weights, validation, foldOf };
  return splitsOf(validation).flatMap((split) => (split.final ? [] : { dataset: inner, split }));
}

/** Every fit that a result takes: those of the validation plan, then any that only serve to choose a cut-off. */
export function allSplits(dataset: Dataset, cutoffFolds: boolean): { dataset: Dataset; split: Split }[] {
  const planned = splitsOf(dataset.validation).map((split) => ({ dataset, split }));
  return cutoffFolds ? [...planned, ...cutoffSplits(dataset)] : planned;
}
