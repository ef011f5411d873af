import { range } from 'd3-array';
import { sentences } from '../../core/format';
import { sharedCopy } from '../../numerics/arrays/shared-arrays';
import { drawSeed } from '../../numerics/random/random';
import { binnedColumns, type Binned } from '../../preprocess/bins/binning';
import { countCodes } from '../../table/classes';
import { renumberGroups } from '../../task/groups';
import { costOf, UNVECTORISED } from '../cost';
import type { ModelKind, Subtask } from '../model';
import type { Tuning } from '../parts';
import { storedForest } from '../stored';
import { drawBag, MOST_DRAWN_ROWS, thinBag } from './bag';
import { outgrowsCache } from './cache';
import { forestContributions } from './contributions';
import { forestExpressions } from './expressions';
import { leafSizes, MOST_JUDGED_ROWS, tryLeaves } from './out-of-bag';
import { predictForest, type Forest } from './predict';
import { prune } from './prune';
import { Splitter } from './splitter';
import { growTree, TREE_BYTES, type GrownTree } from './tree';

/** Fixed, since a batch has a random stream of its own: the threads must not change the forest. */
const BATCH_TREES = 10;
/** In nanoseconds, whatever its size; most of it seeds the bag's generator. */
const TREE_SETUP = 400_000;
const TYPICAL_LEAVES = 3_000;

interface Batch {
  binned: Binned;
  labels: Int32Array;
  groups: Int32Array | null;
  classes: number;
  trees: number;
  tried: number;
}

type ForestSettings = { trees: number; leaf: number | null; tried: number | null; calibrate: boolean };

const growBatch: Subtask<Batch, GrownTree[]> = {
  name: 'forest-trees',
  run: ({ binned, labels, groups, classes, trees, tried }, { random, poll, progress }) =>
    range(trees).map((grown) => {
      progress(grown / trees);
      const seed = drawSeed(random);
      const times = drawBag(seed, binned.rows, groups, poll);
      if (binned.rows > MOST_DRAWN_ROWS) thinBag(times, MOST_DRAWN_ROWS, random);
      const counts = new Int32Array(classes);
      for (let row = 0; row < times.length; row++) counts[labels[row]] += times[row];
      return growTree(seed, new Splitter(binned, labels, times, classes, tried, random, poll), counts);
    }),
};

function columnsTried(columns: number, wanted: number | null): number {
  return Math.min(columns, wanted ?? Math.floor(Math.sqrt(columns)));
}

export const forest: ModelKind<ForestSettings, Forest, Binned> = {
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
    leaf: {
      type: 'number',
      label: 'Smallest leaf',
      help: 'The fewest rows behind a tree’s vote. Left empty, it is chosen from the rows that each tree left out.',
      default: null,
      min: 1,
      max: 100_000,
      whole: true,
      slider: { min: 1, max: 1024 },
    },
    tried: {
      type: 'number',
      label: 'Features tried at a cut',
      help: 'More suit a table where few features matter. Left empty, it is the square root of their number.',
      default: null,
      min: 1,
      max: 100_000,
      whole: true,
      rare: true,
    },
    calibrate: {
      type: 'toggle',
      label: 'Calibrate',
      help: 'Sharpens or softens the votes to fit the rows that each tree left out. Off, the votes are the probabilities.',
      default: true,
      rare: true,
    },
  },
  subtasks: [growBatch],

  method: ({ leaf, tried, calibrate }) =>
    sentences(
      `A random forest: each tree grows on a bootstrap sample, splitting by Gini impurity among a random ${tried ?? 'square root'} of the features, with gaps and categories as they are.`,
      leaf === 1 ? '' : 'A leaf with too few rows votes as the last node above it that has enough.',
      calibrate ? 'The votes are calibrated on out-of-bag rows.' : 'The votes are smoothed.',
    ),

  estimate({ rows, features, classes }, { trees, tried: wanted }) {
    const leaves = Math.min(TYPICAL_LEAVES, 1 + rows / 8);
    const tried = columnsTried(features, wanted);
    const fetching = outgrowsCache({ rows, features }) ? 2 : 1;
    const tree =
      TREE_SETUP +
      30 * rows +
      Math.min(rows, MOST_JUDGED_ROWS) * (100 + 10 * classes) +
      Math.min(rows, MOST_DRAWN_ROWS) * (60 + 12 * (tried + 2) * Math.log2(1 + leaves)) +
      leaves * (2000 + tried * (250 + 20 * classes));
    return costOf(UNVECTORISED * trees * fetching * tree, rows * (2 * features + 12) + trees * TREE_BYTES);
  },

  async fit(data, { trees, leaf, tried, calibrate }, context) {
    const { rows, columns, codes, labels } = data;
    const classes = data.classes.length;
    const groups = data.groups && sharedCopy(renumberGroups(data.groups));
    const batches = range(0, trees, BATCH_TREES).map((first) => ({
      binned: { rows, columns, codes },
      labels,
      groups,
      classes,
      tried: columnsTried(columns.length, tried),
      trees: Math.min(BATCH_TREES, trees - first),
    }));
    const grown = (await context.map(growBatch, batches)).flat();
    const shares = countCodes(labels, classes).map((count) => (count + 1) / (rows + classes));

    const choices = { leaves: leaf === null ? leafSizes(rows) : [leaf], calibrated: calibrate };
    const { best, trials } = tryLeaves(grown, { ...data, groups }, shares, choices, context);
    const pruned = grown.map((tree) => {
      context.poll();
      return prune(tree, best.leaf, classes);
    });
    const tuning: Tuning = {
      chosen: { leaf: best.leaf },
      loss: best.loss,
      folds: 0,
      setting: 'leaf',
      curves: [
        { stepSize: null, values: trials.map((trial) => trial.leaf), losses: trials.map(({ loss }) => loss) },
      ],
    };
    return {
      parameters: { trees: pruned, shares, ...(calibrate && { calibration: best.calibration }) },
      warnings: [],
      ...(leaf === null && { tuning }),
    };
  },

  predict: predictForest,
  contributions: forestContributions,
  expressions: forestExpressions,
  sqlOnly: true,
  rowWork: ({ trees }) => 40 * trees.length,
};
