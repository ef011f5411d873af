import { range } from 'd3-array';
import { sharedInt32 } from '../../numerics/arrays/shared-arrays';
import { binnedColumns, type Binned } from '../../preprocess/bins/binning';
import { countCodes } from '../../table/classes';
import { renumberGroups } from '../../task/groups';
import { costOf, UNVECTORISED } from '../cost';
import type { ModelKind, Subtask } from '../model';
import { storedForest } from '../stored';
import { drawBag, MOST_DRAWN_ROWS, thinBag } from './bag';
import { predictForest, predictOutOfBag, type Forest } from './predict';
import { Splitter } from './splitter';
import { growTree, TREE_BYTES, type Tree } from './tree';

/** Fixed, since a batch has a random stream of its own: the threads must not change the forest. */
const BATCH_TREES = 10;
const TYPICAL_LEAVES = 3_000;

interface Batch {
  binned: Binned;
  labels: Int32Array;
  groups: Int32Array | null;
  classes: number;
  trees: number;
}

const growBatch: Subtask<Batch, Tree[]> = {
  name: 'forest-trees',
  run: ({ binned, labels, groups, classes, trees }, { random, poll, progress }) =>
    range(trees).map((grown) => {
      progress(grown / trees);
      const seed = Math.floor(random.uniform() * 2 ** 32);
      const times = drawBag(seed, binned.rows, groups, poll);
      if (binned.rows > MOST_DRAWN_ROWS) thinBag(times, MOST_DRAWN_ROWS, random);
      const counts = new Int32Array(classes);
      for (let row = 0; row < times.length; row++) counts[labels[row]] += times[row];
      return growTree(seed, new Splitter(binned, labels, times, classes, random, poll), counts);
    }),
};

function sharedGroups(groups: Int32Array): Int32Array {
  const shared = sharedInt32(groups.length);
  shared.set(renumberGroups(groups));
  return shared;
}

export const forest: ModelKind<{ trees: number }, Forest, Binned> = {
  id: 'forest',
  version: 2,
  input: binnedColumns,
  stored: storedForest,
  label: 'Random forest',
  summary:
    'Many decision trees that vote. Where it beats the other models, a straight boundary is not enough.',
  yardstick: true,
  settings: {
    trees: {
      type: 'number',
      label: 'Trees',
      help: 'More trees give steadier probabilities, and take longer.',
      default: 100,
      min: 10,
      max: 1000,
      whole: true,
      slider: { min: 10, max: 1000 },
    },
  },
  subtasks: [growBatch],

  method: () =>
    'A random forest: each tree grows on a bootstrap sample, splitting by Gini impurity among a random square root of the features, with gaps and categories as they are, and the votes are smoothed.',

  estimate({ rows, features, classes }, { trees }) {
    const leaves = Math.min(TYPICAL_LEAVES, 1 + rows / 8);
    const tried = Math.floor(Math.sqrt(features));
    const tree =
      20 * rows +
      Math.min(rows, MOST_DRAWN_ROWS) * (60 + 10 * (tried + 2) * Math.log2(1 + leaves)) +
      leaves * (2000 + tried * (250 + 20 * classes));
    return costOf(UNVECTORISED * trees * tree, rows * (2 * features + 12) + trees * TREE_BYTES);
  },

  async fit({ rows, columns, codes, labels, groups, classes }, { trees }, context) {
    const common = {
      binned: { rows, columns, codes },
      labels,
      groups: groups && sharedGroups(groups),
      classes: classes.length,
    };
    const batches = range(0, trees, BATCH_TREES).map((first) => ({
      ...common,
      trees: Math.min(BATCH_TREES, trees - first),
    }));
    const grown = await context.map(growBatch, batches);
    const shares = countCodes(labels, classes.length).map(
      (count) => (count + 1) / (labels.length + classes.length),
    );
    return { parameters: { trees: grown.flat(), shares }, warnings: [] };
  },

  predict: predictForest,
  predictOutOfBag,
};
