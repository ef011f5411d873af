/** How the records of kernels/boosting-job.ts lie in memory. */

function numbered<Name extends string>(names: Name[], first = 0): Record<Name, number> {
  return Object.fromEntries(names.map((name, at) => [name, first + at])) as Record<Name, number>;
}

/** In the order of `Step` in kernels/boosting.ts, from its `FIRST_STEP`. */
export const STEPS = numbered(['assess', 'deal', 'gradients', 'histogram', 'partition', 'addValues'], 128);

/** The whole numbers of a `BoostingJob`. */
// prettier-ignore
export const JOB = numbered([
  'step', 'chunks', 'rows', 'stride', 'columns', 'width', 'shards', 'shardRows', 'cutStride', 'seed', 'own',
  'triedCount', 'histogramBytes', 'leaf', 'leafCount', 'byRow', 'byColumn', 'labels', 'held', 'scores',
  'probabilities', 'gradients', 'dealt', 'order', 'spare', 'tried', 'leaves', 'shardStates', 'histogram', 'partials',
  'levels',
]);
/** Where its other numbers start. */
export const JOB_REALS_AT = 8 * Math.ceil(Object.keys(JOB).length / 2);

// prettier-ignore
export const LEAF = numbered([
  'gradient', 'weight', 'value', 'gain', 'column', 'lastLeft', 'leftGradient', 'leftWeight',
]);

export const PAIR_BYTES = 16;
export const MOST_BINS = 256;
export const SIDES_AT = 64;
export const LEAF_BYTES = SIDES_AT + MOST_BINS;
export const SHARD_BYTES = 8192;
export const SPANS_AT = 64;
