/**
 * Adds small trees to the rows' scores. A row that walks down a tree waits for a load and a branch at each cut, so
 * here every cut is tried on all rows, 16 at a time. Each row holds the number of the branch that it is on: the
 * left child keeps its parent's, and the right child of the tree's n-th cut has n.
 */

/** shared/wasm/boosting/scores.ts writes these fields, in this order. The arrays are those of an `Ensemble`. */
@unmanaged
export class EnsembleJob {
  /** The rows, padded to a multiple of 16: the length of a column, and of one score's values. */
  stride: usize;
  width: usize;
  // The rest are addresses.
  byColumn: usize;
  scores: usize;
  rowBranches: usize;
  cutBranches: usize;
  branchValues: usize;
  columns: usize;
  rules: usize;
  gapsRight: usize;
  sets: usize;
  links: usize;
  values: usize;
  roots: usize;
}

function move(branches: usize, goRight: v128, from: v128, to: v128): void {
  const own = v128.load(branches);
  v128.store(branches, v128.bitselect(to, own, v128.and(goRight, i8x16.eq(own, from))));
}

function applyCut(job: EnsembleJob, cut: usize, first: usize, count: usize, branch: u8, next: u8): void {
  const bins = job.byColumn + load<u32>(job.columns + 4 * cut) * job.stride + first;
  const branches = job.rowBranches;
  const rule = load<i32>(job.rules + 4 * cut);
  const from = i8x16.splat(branch);
  const to = i8x16.splat(next);
  if (rule >= 0) {
    // Less 1, the gaps' bin wraps round to be the highest.
    const gapsRight = load<u8>(job.gapsRight + cut);
    const less = i8x16.splat(gapsRight);
    const lastLeft = i8x16.splat(u8(min(rule, 255) - gapsRight));
    for (let at: usize = 0; at < count; at += 16)
      move(branches + at, i8x16.gt_u(i8x16.sub(v128.load(bins + at), less), lastLeft), from, to);
    return;
  }
  const low = v128.load(job.sets + ~rule);
  const high = v128.load(job.sets + ~rule, 16);
  const bits = i64x2.splat(0x8040201008040201);
  for (let at: usize = 0; at < count; at += 16) {
    const own = v128.load(bins + at);
    const index = i8x16.shr_u(own, 3);
    const byte = v128.or(i8x16.swizzle(low, index), i8x16.swizzle(high, i8x16.sub(index, i8x16.splat(16))));
    const bit = i8x16.swizzle(bits, v128.and(own, i8x16.splat(7)));
    move(branches + at, i8x16.eq(v128.and(byte, bit), bit), from, to);
  }
}

/** Notes the branch that a link leads down, and answers 1 where that ends in a cut. */
function follow(job: EnsembleJob, link: i32, root: i32, branch: usize): i32 {
  if (link >= 0) store<u8>(job.cutBranches + (link - root), branch);
  else store<f64>(job.branchValues + 8 * branch, load<f64>(job.values + 8 * ~link));
  return i32(link >= 0);
}

/** A tree's cuts lie together, each after its parent. `count` is a multiple of 16. */
export function addTrees(
  job: EnsembleJob,
  firstTree: usize,
  endTree: usize,
  first: usize,
  count: usize,
): void {
  const branches = job.rowBranches;
  const values = job.branchValues;
  for (let tree = firstTree; tree < endTree; tree++) {
    const root = load<i32>(job.roots + 4 * tree);
    memory.fill(branches, 0, count);
    for (let made = 0, cuts = follow(job, root, root, 0); made < cuts; made++) {
      const branch = load<u8>(job.cutBranches + made);
      const links = job.links + 4 * (2 * (root + made) + 1);
      applyCut(job, root + made, first, count, branch, u8(made + 1));
      cuts += follow(job, load<i32>(links), root, branch) + follow(job, load<i32>(links, 4), root, made + 1);
    }
    const scores = job.scores + 8 * ((tree % job.width) * job.stride + first);
    for (let row: usize = 0; row < count; row++)
      store<f64>(
        scores + 8 * row,
        load<f64>(scores + 8 * row) + load<f64>(values + 8 * load<u8>(branches + row)),
      );
  }
}
