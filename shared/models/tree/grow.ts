import type { Binned } from '../../preprocess/bins/binning';
import { countNodes } from '../forest/prune';
import { Splitter } from '../forest/splitter';
import { growTree } from '../forest/tree';
import type { TrainingData } from '../model';
import type { CountedTree } from './pruning';

/** Nobody reads a larger tree, and the forest predicts better than one. */
export const MOST_LEAVES = 500;

/** Every column is tried in the table's order, so that the first of two equal cuts wins whatever the seed. */
const IN_ORDER = { uniform: () => 0 };

/** The unpruned tree of the rows for which `isUsed` holds, with at least `smallest` of them in a leaf. */
export function grow(
  data: TrainingData<Binned>,
  isUsed: (row: number) => boolean,
  smallest: number,
  poll: () => void,
): CountedTree {
  const { labels, columns } = data;
  const classes = data.classes.length;
  const times = labels.map((_, row) => +isUsed(row));
  const counts = new Int32Array(classes);
  for (let row = 0; row < labels.length; row++) counts[labels[row]] += times[row];
  const splitter = new Splitter(data, labels, times, classes, columns.length, IN_ORDER, poll, smallest);
  const grown = growTree(0, splitter, counts, MOST_LEAVES);
  return { ...grown.tree, counts: countNodes(grown, classes).counts };
}
