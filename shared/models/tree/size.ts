import { minIndex, range, sum } from 'd3-array';
import { positionsWhere } from '../../numerics/arrays/positions';
import { drawSeed } from '../../numerics/random/random';
import type { Binned } from '../../preprocess/bins/binning';
import { dealFolds } from '../../task/folds';
import type { FitContext, TrainingData } from '../model';
import type { Tuning } from '../parts';
import { grow } from './grow';
import { leafOf, nodeProbabilities } from './predict';
import { childrenOf, countsAt, pruningSteps, sizesOf, type CountedTree, type Step } from './pruning';

export const FOLDS = 5;

/** How many of the folds are held out in turn. A large table needs fewer to choose as well. */
export function foldsToHold(rows: number): number {
  if (rows < 2_000) return FOLDS;
  return rows < 20_000 ? 2 : 1;
}

/** For each node, the summed log-loss of the `held` rows that reach it, were it a leaf. */
function nodeLosses(tree: CountedTree, data: TrainingData<Binned>, held: Int32Array): number[] {
  const reached = { ...tree, counts: new Int32Array(tree.counts.length) };
  for (const row of held) reached.counts[leafOf(tree, data, row) * data.classes.length + data.labels[row]]++;
  // A node's children come after it.
  for (let node = tree.links.length - 1; node >= 0; node--) {
    const own = countsAt(reached, node);
    for (const child of childrenOf(tree, node))
      countsAt(reached, child).forEach((count, k) => (own[k] += count));
  }
  return nodeProbabilities(tree).map((own, node) =>
    sum(countsAt(reached, node), (count, k) => -count * Math.log(own[k])),
  );
}

/** The summed log-loss of the `held` rows under the tree as it is pruned at each of the falling `alphas`. */
function lossesAt(
  alphas: number[],
  tree: CountedTree,
  data: TrainingData<Binned>,
  held: Int32Array,
): number[] {
  const losses = nodeLosses(tree, data, held);
  const change = (node: number): number =>
    sum(childrenOf(tree, node), (child) => losses[child]) - losses[node];
  const steps = pruningSteps(tree);
  let [loss, taken] = [losses[0], 0];
  return alphas.map((alpha) => {
    for (; taken < steps.length && steps[taken].alpha > alpha; taken++)
      loss += sum(steps[taken].nodes, change);
    return loss;
  });
}

/** Chooses among the subtrees that `steps` make, by pruning the trees of folds of the training rows alike. */
export function chooseSize(
  data: TrainingData<Binned>,
  steps: Step[],
  smallest: number,
  context: FitContext,
): Tuning {
  const { folds, foldOf } = dealFolds(data.labels, data.groups, FOLDS, drawSeed(context.random));
  const runs = Math.min(folds, foldsToHold(data.rows));
  // A subtree is best over a range of α, for which its geometric middle stands.
  const alphas = [
    Infinity,
    ...steps.map(({ alpha }, at) => Math.sqrt(alpha * (steps.at(at + 1)?.alpha ?? 0))),
  ];
  const trials = range(runs).map((fold) => {
    context.progress((fold + 1) / (runs + 1));
    const held = positionsWhere(data.rows, (row) => foldOf[row] === fold);
    const tree = grow(data, (row) => foldOf[row] !== fold, smallest, context.poll);
    return { rows: held.length, losses: lossesAt(alphas, tree, data, held) };
  });
  const rows = sum(trials, (trial) => trial.rows);
  const losses = alphas.map((_, at) => sum(trials, (trial) => trial.losses[at]) / rows);
  const [values, best] = [sizesOf(steps), minIndex(losses)];
  return {
    chosen: { leaves: values[best] },
    loss: losses[best],
    folds: runs,
    setting: 'leaves',
    curves: [{ stepSize: null, values, losses }],
  };
}
