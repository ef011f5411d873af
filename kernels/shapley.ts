/**
 * One tree's Shapley values, in two passes over its cuts. shared/wasm/trees/shapley.ts has the mathematics.
 * A node has one number for each point of the quadrature, and a state: 0 where the row meets every condition on
 * the node's feature so far, 1 where it first fails one here, and 2 where it failed one before.
 */

/** shared/wasm/trees/shapley.ts writes these fields, in this order. */
@unmanaged
export class ShapleyJob {
  cuts: usize;
  /** Of one node's numbers: a multiple of 16. */
  nodeBytes: usize;
  outputs: usize;
  firstOutput: usize;
  rows: usize;
  columns: usize;
  features: usize;
  allOutputs: usize;
  // The rest are addresses.
  records: usize;
  sets: usize;
  values: usize;
  tables: usize;
  states: usize;
  products: usize;
  sums: usize;
  codes: usize;
  out: usize;
}

/** Cut c has the children 2c + 1 and 2c + 2. */
@unmanaged
class Cut {
  node: usize;
  /** The last node on the way here that the same feature led to, or else the root. */
  earlier: usize;
  feature: usize;
  column: usize;
  rule: i32;
  gapsRight: u32;
  leftIsLeaf: u32;
  rightIsLeaf: u32;
}

function cutAt(job: ShapleyJob, index: usize): Cut {
  return changetype<Cut>(job.records + 32 * index);
}

function sideOf(job: ShapleyJob, cut: Cut, bin: u32): u32 {
  if (cut.rule < 0) return (u32(load<u8>(job.sets + ~cut.rule + (bin >> 3))) >> (bin & 7)) & 1;
  return select<u32>(cut.gapsRight, u32(i32(bin) > cut.rule), bin == 0);
}

/** A node's factors in its present state. Its weights follow them. */
function tableOf(job: ShapleyJob, node: usize): usize {
  return job.tables + 2 * job.nodeBytes * (3 * node + load<u8>(job.states + node));
}

function descend(job: ShapleyJob, codes: usize): void {
  const bytes = job.nodeBytes;
  for (let index: usize = 0; index < job.cuts; index++) {
    const cut = cutAt(job, index);
    const left = 2 * index + 1;
    const side = sideOf(job, cut, load<u16>(codes + 2 * cut.column));
    const failed = load<u8>(job.states + cut.earlier) != 0;
    store<u8>(job.states + left, select<u32>(2, side, failed));
    store<u8>(job.states + left, select<u32>(2, 1 - side, failed), 1);
    const parent = job.products + bytes * cut.node;
    const children = job.products + bytes * left;
    const leftFactors = inline.always(tableOf(job, left));
    const rightFactors = inline.always(tableOf(job, left + 1));
    for (let at: usize = 0; at < bytes; at += 16) {
      const product = v128.load(parent + at);
      v128.store(children + at, f64x2.mul(product, v128.load(leftFactors + at)));
      v128.store(children + bytes + at, f64x2.mul(product, v128.load(rightFactors + at)));
    }
  }
}

/** `values` has each leaf's value, and 1 for every other node. */
function ascend(job: ShapleyJob, values: usize, out: usize): void {
  const bytes = job.nodeBytes;
  for (let index = job.cuts; index-- > 0;) {
    const cut = cutAt(job, index);
    const left = 2 * index + 1;
    const leftSums = select<usize>(job.products, job.sums, cut.leftIsLeaf) + bytes * left;
    const rightSums = select<usize>(job.products, job.sums, cut.rightIsLeaf) + bytes * (left + 1);
    const leftValue = v128.load64_splat(values + 8 * left);
    const rightValue = v128.load64_splat(values + 8 * left, 8);
    const leftWeights = inline.always(tableOf(job, left)) + bytes;
    const rightWeights = inline.always(tableOf(job, left + 1)) + bytes;
    const parent = job.sums + bytes * cut.node;
    let total = f64x2.splat(0);
    for (let at: usize = 0; at < bytes; at += 16) {
      const one = f64x2.mul(v128.load(leftSums + at), leftValue);
      const other = f64x2.mul(v128.load(rightSums + at), rightValue);
      v128.store(parent + at, f64x2.add(one, other));
      total = f64x2.add(
        total,
        f64x2.add(
          f64x2.mul(one, v128.load(leftWeights + at)),
          f64x2.mul(other, v128.load(rightWeights + at)),
        ),
      );
    }
    const to = out + 8 * cut.feature;
    store<f64>(to, load<f64>(to) + (f64x2.extract_lane(total, 0) + f64x2.extract_lane(total, 1)));
  }
}

export function addShapleyValues(job: ShapleyJob): void {
  store<u8>(job.states, 0);
  for (let at: usize = 0; at < job.nodeBytes; at += 8) store<f64>(job.products + at, 1);
  for (let row: usize = 0; row < job.rows; row++) {
    descend(job, job.codes + 2 * row * job.columns);
    for (let output: usize = 0; output < job.outputs; output++) {
      const vector = row * job.allOutputs + job.firstOutput + output;
      ascend(job, job.values + 8 * output * (2 * job.cuts + 1), job.out + 8 * vector * job.features);
    }
  }
}
