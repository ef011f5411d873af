import { keepCuts, packVotes, type GrownTree, type Tree } from './tree';

/** Each node, by where in `links` the link to it is: its drawn rows, and those of each class. */
export interface NodeCounts {
  rows: Int32Array;
  counts: Int32Array;
}

export function countNodes({ tree, leafRows }: GrownTree, classes: number): NodeCounts {
  const { links, voteStarts, voteClasses, voteShares } = tree;
  const rows = new Int32Array(links.length);
  const counts = new Int32Array(links.length * classes);
  // A node's children come after it.
  for (let node = links.length - 1; node >= 0; node--) {
    const link = links[node];
    if (link < 0) {
      rows[node] = leafRows[~link];
      for (let vote = voteStarts[~link]; vote < voteStarts[~link + 1]; vote++)
        counts[node * classes + voteClasses[vote]] = Math.round(voteShares[vote] * rows[node]);
    } else {
      const left = 2 * link + 1;
      rows[node] = rows[left] + rows[left + 1];
      for (let k = 0; k < classes; k++)
        counts[node * classes + k] = counts[left * classes + k] + counts[(left + 1) * classes + k];
    }
  }
  return { rows, counts };
}

/** The tree in which a row gets the vote of the last node on its way that holds at least `smallest` rows. */
export function prune(grown: GrownTree, smallest: number, classes: number): Tree {
  const { tree } = grown;
  if (smallest === 1) return tree;
  const { rows, counts } = countNodes(grown, classes);
  const cuts: number[] = [];
  const voters: Int32Array[] = [];
  const links: number[] = [];
  /** For each new link: the node that it leads to, or the parent that votes in its place. */
  const queue = [{ node: 0, standsIn: false }];
  for (const { node, standsIn } of queue) {
    const cut = tree.links[node];
    const left = 2 * cut + 1;
    if (standsIn || cut < 0 || Math.max(rows[left], rows[left + 1]) < smallest) {
      links.push(~voters.length);
      voters.push(counts.subarray(node * classes, (node + 1) * classes));
      continue;
    }
    links.push(cuts.length);
    cuts.push(cut);
    for (const child of [left, left + 1])
      queue.push(rows[child] < smallest ? { node, standsIn: true } : { node: child, standsIn: false });
  }
  return { ...tree, ...keepCuts(tree, cuts, links), ...packVotes(voters) };
}
