import { greatest, max, maxIndex, sum } from 'd3-array';
import { formatPercent, plural } from '../core/format';
import type { TreeNode } from '../models/parts';
import type { Grid } from './grid';
import { describeCondition, rulesCaption, rulesGrid, rulesOf } from './rules';

export interface DrawnNode {
  condition: string;
  outcome: string;
  size: string;
  /** Of its training rows. */
  shares: { class: string; share: number }[];
  isLeaf: boolean;
  children: DrawnNode[];
}

export interface TreeView {
  drawing: { root: DrawnNode; columns: number; caption: string };
  rules: { grid: Grid; caption: string };
}

/** What fits a small window and a page, with text that can be read. */
const DRAWN = { ends: 8, depth: 4, levels: 3 };
const LISTED_LEVELS = 30;

/** The nodes whose children are drawn, with their depths. The one with most rows is opened first. */
function openedNodes(nodes: TreeNode[]): Map<TreeNode, number> {
  const opened = new Map<TreeNode, number>();
  const reached = [{ node: nodes[0], depth: 0 }];
  while (opened.size + 1 < DRAWN.ends) {
    const closed = reached.filter(
      ({ node, depth }) => node.children.length > 0 && depth < DRAWN.depth && !opened.has(node),
    );
    const next = greatest(closed, ({ node }) => sum(node.counts));
    if (!next) break;
    opened.set(next.node, next.depth);
    reached.push(...next.node.children.map((child) => ({ node: nodes[child], depth: next.depth + 1 })));
  }
  return opened;
}

/** A line may break before a sign, but not between it and its number. */
function keepLimitsWhole(text: string): string {
  return text.replace(/([≤>]) /g, '$1\u00a0');
}

function drawTree(nodes: TreeNode[], classes: string[], positive: string | null): TreeView['drawing'] {
  const opened = openedNodes(nodes);
  const leavesOf = ({ children }: TreeNode): number => sum(children, (child) => leavesOf(nodes[child])) || 1;
  const draw = (node: TreeNode): DrawnNode => {
    const { condition, counts, probabilities, children } = node;
    const named = positive === null ? maxIndex(probabilities) : classes.indexOf(positive);
    const [rows, isLeaf] = [sum(counts), children.length === 0];
    return {
      condition: condition
        ? keepLimitsWhole(describeCondition(condition, DRAWN.levels))
        : 'All training rows',
      outcome: `${classes[named]}: ${formatPercent(probabilities[named])}`,
      size: plural(rows, 'row') + (isLeaf || opened.has(node) ? '' : ` in ${leavesOf(node)} leaves`),
      shares: counts.flatMap((count, k) => (count > 0 ? { class: classes[k], share: count / rows } : [])),
      isLeaf,
      children: opened.has(node) ? children.map((child) => draw(nodes[child])) : [],
    };
  };
  const leaves = leavesOf(nodes[0]);
  const top = opened.size + 1 < leaves ? `This is the top of a tree of ${leaves} leaves. ` : '';
  return {
    root: draw(nodes[0]),
    columns: 2 + (max(opened.values()) ?? -1),
    caption: `${top}A row starts on the left, and takes the branch that is true of it. A bar shows the classes of the training rows that came that way.`,
  };
}

export function viewTree(
  nodes: TreeNode[],
  classes: string[],
  positive: string | null,
  mostRules: number,
): TreeView {
  const rules = rulesOf(nodes, classes);
  const shown = rules.slice(0, mostRules);
  return {
    drawing: drawTree(nodes, classes, positive),
    rules: {
      grid: rulesGrid(shown, classes, positive, LISTED_LEVELS),
      caption: rulesCaption(shown.length, rules.length),
    },
  };
}
