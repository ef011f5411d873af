import { binnedColumns, binOfGroup, GAP_BIN, type Binned, type Binning } from '../../preprocess/bins/binning';
import { valuesOf, type LevelCoding } from '../../preprocess/coding';
import type { Preprocessor } from '../../preprocess/preprocessor';
import type { Rows } from '../../preprocess/rows';
import { sideOf } from '../forest/tree';
import type { Condition, TreeNode } from '../parts';
import { nodeProbabilities } from './predict';
import { childrenOf, countsAt, type CountedTree } from './pruning';

/** Binned rows with what they were made from, so that a cut can be told in the file's own terms. */
export interface TracedBins extends Binned {
  binning: Binning;
  cells: Rows;
}

export const tracedBins: Preprocessor<TracedBins, Binning> = {
  ...binnedColumns,
  learn(cells, hints, poll) {
    const { state, input } = binnedColumns.learn(cells, hints, poll);
    return { state, input: { ...input, binning: state, cells } };
  },
  apply: (binning, cells, poll) => ({ ...binnedColumns.apply(binning, cells, poll), binning, cells }),
};

/** One side names its levels. The other takes all the rest, as it takes a level that training never saw. */
function levelConditions(
  { feature, groups, unseenGroup }: LevelCoding,
  sideOfGroup: (group: number) => number,
): Condition[] {
  const levels = groups.filter((_, group) => sideOfGroup(group) !== sideOfGroup(unseenGroup));
  return [0, 1].map((side) => ({ feature, levels, except: side === sideOfGroup(unseenGroup) }));
}

/** The conditions of a cut's left and right child. */
function conditionsOf(tree: CountedTree, cut: number, { binning, cells }: TracedBins): Condition[] {
  const binned = binning.columns[tree.columns[cut]];
  const { source, edges } = binned;
  const [coding, column, rule] = [binning.codings[source], cells.columns[source], tree.rules[cut]];
  if (coding.kind === 'levels')
    return levelConditions(coding, (group) => sideOf(tree, cut, binOfGroup(binned, group)));

  const values = valuesOf(column);
  const date = column.kind === 'date';
  const hasGaps = cells.index.some((row) => Number.isNaN(values[row]));
  const edge = rule === GAP_BIN ? null : (edges?.at(rule - 1) ?? null);
  const wholeDays = date && !cells.index.some((row) => Math.abs(values[row] % 1) > 0);
  const limit = edge !== null && wholeDays ? Math.floor(edge) : edge;
  const ranges = [
    { above: null, upTo: limit },
    { above: limit, upTo: null },
  ];
  return ranges.map((range, side) => {
    const missing = hasGaps && side === tree.gapsRight[cut];
    // A cut without an edge parts the gaps from all the values.
    return { feature: coding.feature, range: limit === null && missing ? null : range, missing, date };
  });
}

export function describeTree(tree: CountedTree, data: TracedBins, poll: () => void): TreeNode[] {
  const conditions: (Condition | null)[] = [null];
  for (let cut = 0; cut < tree.columns.length; cut++) {
    poll();
    conditions.push(...conditionsOf(tree, cut, data));
  }
  return nodeProbabilities(tree).map((probabilities, node) => ({
    condition: conditions[node],
    counts: [...countsAt(tree, node)],
    probabilities,
    children: childrenOf(tree, node),
  }));
}
