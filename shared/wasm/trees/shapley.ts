/**
 * Exact Shapley values of trees, where a feature that is left out follows the training rows down both sides of
 * its cuts (Lundberg and others, 2020). On the way to a leaf, let zⱼ be the share of rows that meet feature j's
 * conditions, and oⱼ be 1 if this row does. With aⱼ(t) = zⱼ (1 − t) + oⱼ t, the leaf gives feature i
 *
 *     value × ∫₀¹ (oᵢ − zᵢ) / aᵢ(t) × Πⱼ aⱼ(t) dt.
 *
 * That is a polynomial, which quadrature integrates exactly. The products are passed down the tree and their sums
 * up again, as in Yu and others (2022), so a row costs nodes × depth and not nodes × depth².
 */

import { max } from 'd3-array';
import { gaussLegendre } from '../../numerics/scalars/gauss-legendre';
import { withMemory } from '../matrix/design-matrix';
import { claim, kernelsFor } from '../memory/kernel-memory';

/** Node 0 is the root, and cut c has the children 2c + 1 and 2c + 2. A cut comes after its parent. */
export interface WeightedTree {
  columns: Int32Array;
  rules: Int32Array;
  gapsRight: Uint8Array;
  sets: Uint8Array;
  /** Each node's cut; negative for a leaf. */
  links: ArrayLike<number>;
  /** Each node's share of its parent's rows. */
  shares: Float64Array;
  /** Output after output, a value for each node. Only the leaves' are read. */
  values: Float64Array;
  /** It adds to the outputs from this one on. */
  firstOutput: number;
}

/** In the order of `Cut` in kernels/shapley.ts. */
const RECORD_FIELDS = 8;
const JOB_FIELDS = 17;

interface Plan {
  tree: WeightedTree;
  records: Int32Array;
  /** The z of each node's own feature. */
  met: Float64Array;
  points: number;
}

function planOf(tree: WeightedTree, featureOf: number[]): Plan {
  const { columns, rules, gapsRight, links, shares } = tree;
  const records = new Int32Array(RECORD_FIELDS * columns.length);
  const met = new Float64Array(links.length).fill(1);
  /** The different features on the way to each node. */
  const depths = new Int32Array(links.length);
  const nodeOf = new Int32Array(columns.length);
  for (let node = 0; node < links.length; node++) if (links[node] >= 0) nodeOf[links[node]] = node;
  let deepest = 1;
  nodeOf.forEach((node, cut) => {
    const [feature, left] = [featureOf[columns[cut]], 2 * cut + 1];
    let earlier = node;
    while (earlier > 0 && featureOf[columns[(earlier - 1) >> 1]] !== feature)
      earlier = nodeOf[(earlier - 1) >> 1];
    for (let child = left; child <= left + 1; child++) {
      met[child] = met[earlier] * shares[child];
      depths[child] = depths[node] + Number(earlier === 0);
    }
    deepest = Math.max(deepest, depths[left]);
    const leaves = [Number(links[left] < 0), Number(links[left + 1] < 0)];
    records.set(
      [node, earlier, feature, columns[cut], rules[cut], gapsRight[cut], ...leaves],
      RECORD_FIELDS * cut,
    );
  });
  // The kernel takes two points at a time.
  return { tree, records, met, points: 2 * Math.ceil(deepest / 4) };
}

/** For each node and state: what the product is multiplied by, and then the weights of the sum below it. */
function writeTables({ tree, records, met, points: count }: Plan, into: Float64Array): void {
  const { points, weights } = gaussLegendre(count);
  for (let node = 1; node < met.length; node++) {
    const own = met[node];
    const earlier = met[records[RECORD_FIELDS * ((node - 1) >> 1) + 1]];
    for (let point = 0, at = 6 * count * node; point < count; point++, at++) {
      const t = points[point];
      const after = own * (1 - t) + t;
      const before = earlier * (1 - t) + t;
      // What the feature's earlier node will claim for the same leaves.
      const claimed = (1 - earlier) / before;
      into[at] = after / before;
      into[at + count] = weights[point] * ((1 - own) / after - claimed);
      into[at + 2 * count] = (own * (1 - t)) / before;
      into[at + 3 * count] = weights[point] * (-1 / (1 - t) - claimed);
      into[at + 4 * count] = tree.shares[node];
      into[at + 5 * count] = 0;
    }
  }
}

/** Each output's mean over the rows that the shares stand for. */
export function expectedOutputs(trees: WeightedTree[], outputs: number): number[] {
  const expected = new Array<number>(outputs).fill(0);
  for (const { links, shares, values, firstOutput } of trees) {
    const reaching = new Float64Array(links.length).fill(1);
    for (let node = 0; node < links.length; node++) {
      const link = links[node];
      if (link >= 0)
        for (let child = 2 * link + 1; child <= 2 * link + 2; child++)
          reaching[child] = reaching[node] * shares[child];
      else
        for (let at = node, output = firstOutput; at < values.length; at += links.length)
          expected[output++] += reaching[node] * values[at];
    }
  }
  return expected;
}

/** Gives a function from binned rows to their values: row after row, output after output, one for each feature. */
export function treeShapley(
  trees: WeightedTree[],
  { featureOf, features, outputs }: { featureOf: number[]; features: number; outputs: number },
  poll: () => void,
): (binned: { rows: number; codes: Uint16Array }) => Float64Array {
  const plans = trees.map((tree) => {
    poll();
    return planOf(tree, featureOf);
  });
  const most = (size: (plan: Plan) => number): number => max(plans, size) ?? 0;
  const nodeBytes = most(({ met, points }) => 8 * met.length * points);
  const sizes = [
    most(({ records }) => records.byteLength),
    most(({ tree }) => tree.sets.length),
    most(({ tree }) => tree.values.byteLength),
    6 * nodeBytes,
    most(({ met }) => met.length),
    nodeBytes,
    nodeBytes,
  ];
  return ({ rows, codes }) =>
    withMemory((memory) => {
      const length = rows * outputs * features;
      const job = claim(memory, 4 * JOB_FIELDS);
      const addresses = [...sizes, codes.byteLength, 8 * length].map((bytes) => claim(memory, bytes));
      const [recordsAt, setsAt, valuesAt, tablesAt, , , , codesAt, outAt] = addresses;
      const { buffer } = memory;
      new Uint16Array(buffer, codesAt).set(codes);
      const out = new Float64Array(buffer, outAt, length).fill(0);
      let sets: Uint8Array | undefined;
      for (const plan of plans) {
        poll();
        const { tree, records, met, points } = plan;
        new Int32Array(buffer, recordsAt).set(records);
        // The trees of an ensemble share their sets.
        if (tree.sets !== sets) new Uint8Array(buffer, setsAt).set((sets = tree.sets));
        const values = new Float64Array(buffer, valuesAt, tree.values.length);
        for (let at = 0; at < values.length; at++)
          values[at] = tree.links[at % met.length] < 0 ? tree.values[at] : 1;
        writeTables(plan, new Float64Array(buffer, tablesAt));
        const ofTree = [tree.columns.length, 8 * points, values.length / met.length, tree.firstOutput];
        new Uint32Array(buffer, job).set([
          ...ofTree,
          rows,
          featureOf.length,
          features,
          outputs,
          ...addresses,
        ]);
        kernelsFor(memory).addShapleyValues(job);
      }
      return out.slice();
    });
}
