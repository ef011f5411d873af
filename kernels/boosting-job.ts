/** A bin of a histogram, and a row's gradient, is a pair: g, then h. */
export const PAIR: usize = 16;
export const MOST_BINS: usize = 256;

/**
 * A run of boosting, and the step of it that is in hand. The rows are cut into shards, each of which keeps its own
 * rows in order, so that threads need not meet. shared/wasm/boosting/layout.ts writes these fields, in this order.
 */
@unmanaged
export class BoostingJob {
  /** Where a `Job` has its kernel. */
  step: usize;
  chunks: usize;
  rows: usize;
  /** The rows, padded to whole cache lines: the length of a column, and of one score's values. */
  stride: usize;
  columns: usize;
  /** Scores for each row. */
  width: usize;
  shards: usize;
  shardRows: usize;
  /** Only every so-manieth cut of a number is tried. */
  cutStride: usize;
  seed: usize;
  /** The score that the tree adds to. */
  own: usize;
  triedCount: usize;
  histogramBytes: usize;
  leaf: usize;
  leafCount: usize;
  // The rest are addresses.
  byRow: usize;
  byColumn: usize;
  labels: usize;
  /** 1 for each row that is held out. */
  held: usize;
  scores: usize;
  probabilities: usize;
  gradients: usize;
  dealt: usize;
  order: usize;
  spare: usize;
  tried: usize;
  leaves: usize;
  shardStates: usize;
  /** Where the first chunk's histogram goes, and the others' after one another. */
  histogram: usize;
  partials: usize;
  levels: usize;
  // These are not whole, and start on a multiple of 8 bytes.
  l2: f64;
  leastWeight: f64;
  rowShare: f64;
}

/** A column that the tree may use. */
@unmanaged
export class Tried {
  column: usize;
  /** Where its bins start in a histogram. */
  offset: usize;
  bins: usize;
  ordered: usize;
}

export function triedAt(job: BoostingJob, slot: usize): Tried {
  return changetype<Tried>(job.tried + slot * offsetof<Tried>());
}

/** A leaf's sums and its best split. 1 for each bin that goes right follows at `SIDES`. */
@unmanaged
export class Leaf {
  gradient: f64;
  weight: f64;
  value: f64;
  /** Twice the fall in the loss; 0 where there is no split. */
  gain: f64;
  column: f64;
  /** Of a number: the last bin on the left. */
  lastLeft: f64;
  leftGradient: f64;
  leftWeight: f64;
}

export const SIDES: usize = 64;

export function leafAt(job: BoostingJob, leaf: usize): Leaf {
  return changetype<Leaf>(job.leaves + leaf * (SIDES + MOST_BINS));
}

/** What a shard reports. A span for each leaf follows. */
@unmanaged
export class Shard {
  heldLoss: f64;
  trainingLoss: f64;
  /** Where its rows that were not sampled start. */
  sampledEnd: usize;
  /** Never read. It keeps the compiler from dropping loads that only warm the cache. */
  touched: u32;
}

/** A leaf's rows in a shard, as positions in the order: those that shape the tree, and the others. */
@unmanaged
export class Span {
  start: usize;
  end: usize;
  otherStart: usize;
  otherEnd: usize;
}

const SHARD_BYTES: usize = 8192;
const SPANS: usize = 64;

export function shardAt(job: BoostingJob, shard: usize): Shard {
  return changetype<Shard>(job.shardStates + shard * SHARD_BYTES);
}

export function spanAt(job: BoostingJob, shard: usize, leaf: usize): Span {
  return changetype<Span>(job.shardStates + shard * SHARD_BYTES + SPANS + leaf * offsetof<Span>());
}
