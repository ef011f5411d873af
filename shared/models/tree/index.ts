import { z } from 'zod';
import { int32s } from '../../core/stored';
import { costOf, UNVECTORISED } from '../cost';
import { outgrowsCache } from '../forest/cache';
import type { ModelKind } from '../model';
import { storedCuts } from '../stored';
import { canHoldOut } from '../tuning/inner-folds';
import { treeContributions } from './contributions';
import { describeTree, tracedBins, type TracedBins } from './describe';
import { treeExpressions } from './expressions';
import { grow, MOST_LEAVES } from './grow';
import { predictTree } from './predict';
import { pruneTo, pruningSteps, type CountedTree } from './pruning';
import { chooseSize, FOLDS, foldsToHold } from './size';

/** Where no rows can be held out to choose a size by. */
const UNTUNED_LEAVES = 4;
/** Of a large table's tree, before it is pruned. */
const TYPICAL_LEAVES = 250;

export const tree: ModelKind<{ leaves: number | null; leaf: number }, CountedTree, TracedBins> = {
  id: 'tree',
  version: 1,
  input: tracedBins,
  stored: z.object({ ...storedCuts.shape, counts: int32s }),
  label: 'Decision tree',
  summary: 'A few questions that sort the rows, which you can read as rules and apply by hand.',
  settings: {
    leaves: {
      type: 'number',
      label: 'Leaves',
      help: 'The most leaves, each of which is one rule. Left empty, it is chosen from the training rows.',
      default: null,
      min: 1,
      max: MOST_LEAVES,
      whole: true,
      slider: { min: 1, max: MOST_LEAVES },
    },
    leaf: {
      type: 'number',
      label: 'Smallest leaf',
      help: 'The fewest training rows behind a rule.',
      default: 5,
      min: 1,
      max: 100_000,
      whole: true,
      rare: true,
    },
  },
  method: ({ leaves }) =>
    `One classification tree, split by Gini impurity with gaps and categories as they are, and pruned by cost-complexity${leaves === null ? ' to the size that has the least log-loss in folds of the training rows' : ''}. A leaf’s probabilities are its class shares, smoothed towards those of all the training rows.`,

  estimate({ rows, features, classes }, settings) {
    const trees = 1 + (settings.leaves === null ? (foldsToHold(rows) * (FOLDS - 1)) / FOLDS : 0);
    const leaves = Math.min(TYPICAL_LEAVES, 1 + rows / 8);
    const counting = rows * (100 * classes + 7 * (features + 2) * Math.log2(1 + leaves));
    const cutting = leaves * (40_000 + features * (2_400 + 60 * classes));
    const fetching = outgrowsCache({ rows, features }) ? 2.5 : 1;
    return costOf(UNVECTORISED * trees * (fetching * counting + cutting), rows * (2 * features + 20));
  },

  fit(data, { leaves, leaf }, context) {
    const whole = grow(data, () => true, leaf, context.poll);
    const steps = pruningSteps(whole);
    const tuning = leaves === null && canHoldOut(data) ? chooseSize(data, steps, leaf, context) : undefined;
    const parameters = pruneTo(whole, steps, leaves ?? tuning?.chosen.leaves ?? UNTUNED_LEAVES);
    return { parameters, warnings: [], tuning };
  },

  describe: (fitted, data, _, { poll }) => ({
    parts: { tree: describeTree(fitted, data, poll) },
    warnings: [],
  }),
  predict: predictTree,
  contributions: treeContributions,
  expressions: treeExpressions,
};
