/**
 * With the gradients g and Hessians h of the rows' log-loss, a leaf's best value is −G / (H + λ), and it lowers the
 * loss by G² / 2(H + λ), where G and H are the sums over its rows (Chen and Guestrin, 2016).
 */

import { uniformAt } from './allocation';
import { BoostingJob, Leaf, leafAt, PAIR, SIDES, Tried, triedAt } from './boosting-job';

/** A histogram that comes from a subtraction has rounding in its empty bins. */
const EMPTY: f64 = 1e-9;
/** A cut must beat the best by more than that rounding. */
const MARGIN: f64 = 1 + 1e-11;
/** Up to so many levels, ordering them by the loss overfits too little to matter. */
const FEW_LEVELS: usize = 4;
/** Beyond that, a level is ordered and scored as if it had this much more weight and no more gradient. */
const LEVEL_SMOOTHING: f64 = 10;

function keep(leaf: Leaf, tried: Tried, gain: f64, leftGradient: f64, leftWeight: f64): void {
  leaf.gain = gain;
  leaf.column = f64(tried.column);
  leaf.leftGradient = leftGradient;
  leaf.leftWeight = leftWeight;
}

/** Tries the cuts after bin `firstCut` and every `cutStride` from there, with `left` to begin with. True if one is the best. */
function scan(job: BoostingJob, leaf: Leaf, tried: Tried, bins: usize, firstCut: usize, left: v128): bool {
  const total = v128.load(changetype<usize>(leaf));
  const ridge = f64x2.splat(job.l2);
  const least = f64x2.splat(job.leastWeight);
  const before = (leaf.gradient * leaf.gradient) / (leaf.weight + job.l2);
  const last = bins + PAIR * (tried.bins - 1);
  const stride = PAIR * job.cutStride;
  let bar = (leaf.gain + before) * MARGIN;
  let found: usize = 0;
  let cut = bins + PAIR * firstCut;
  for (let bin = bins + PAIR; bin <= last; bin += PAIR) {
    left = f64x2.add(left, v128.load(bin));
    if (bin < cut && bin < last) continue;
    cut += stride;
    const right = f64x2.sub(total, left);
    const gradients = v128.shuffle<f64>(left, right, 0, 2);
    const weights = v128.shuffle<f64>(left, right, 1, 3);
    const falls = f64x2.div(f64x2.mul(gradients, gradients), f64x2.add(weights, ridge));
    const fall = f64x2.extract_lane(falls, 0) + f64x2.extract_lane(falls, 1);
    if (!(fall > bar) || v128.any_true(f64x2.lt(weights, least))) continue;
    bar = fall * MARGIN;
    found = bin;
    keep(leaf, tried, fall - before, f64x2.extract_lane(left, 0), f64x2.extract_lane(left, 1));
  }
  if (found) leaf.lastLeft = f64((found - bins) / PAIR);
  return found != 0;
}

/** Gaps are tried on both sides. Where the leaf has none, they go with most of its weight. */
function splitNumber(job: BoostingJob, leaf: Leaf, tried: Tried, bins: usize, seed: u64): void {
  const hasGaps = load<f64>(bins, 8) > EMPTY;
  const firstCut = 1 + usize(uniformAt(seed, tried.column) * f64(min(job.cutStride, tried.bins - 2)));
  const isBest = scan(job, leaf, tried, bins, firstCut, v128.load(bins));
  const gapsRight = hasGaps && scan(job, leaf, tried, bins, firstCut, f64x2.splat(0));
  if (!isBest && !gapsRight) return;
  const sides = changetype<usize>(leaf) + SIDES;
  const lastLeft = usize(leaf.lastLeft);
  store<u8>(sides, hasGaps ? gapsRight : 2 * leaf.leftWeight < leaf.weight);
  for (let bin: usize = 1; bin < tried.bins; bin++) store<u8>(sides + bin, bin > lastLeft);
}

/** Lists the levels that have rows, each as a key and a bin, and returns how many they are. */
function listLevels(levels: usize, bins: usize, count: usize): usize {
  let held: usize = 0;
  for (let bin: usize = 0; bin < count; bin++) {
    store<u32>(levels + PAIR * held, bin, 8);
    held += usize(load<f64>(bins + PAIR * bin, 8) > EMPTY);
  }
  return held;
}

function levelAt(levels: usize, at: usize): usize {
  return load<u32>(levels + PAIR * at, 8);
}

/** Shell's sort, by how far a level's own best value lies from the leaf's. */
function sortLevels(levels: usize, held: usize, bins: usize, mean: f64, ridge: f64): void {
  for (let at: usize = 0; at < held; at++) {
    const bin = bins + PAIR * levelAt(levels, at);
    store<f64>(levels + PAIR * at, (load<f64>(bin) - mean * load<f64>(bin, 8)) / (load<f64>(bin, 8) + ridge));
  }
  for (let gap: usize = 40; gap > 0; gap /= 3) {
    const step = PAIR * gap;
    for (let at = levels + step; at < levels + PAIR * held; at += PAIR) {
      const level = v128.load(at);
      let to = at;
      for (; to >= levels + step && load<f64>(to - step) > f64x2.extract_lane(level, 0); to -= step)
        v128.store(to, v128.load(to - step));
      v128.store(to, level);
    }
  }
}

/** Cuts the levels in the order of their own best values. A level without rows goes with most of the weight. */
function splitCategory(job: BoostingJob, leaf: Leaf, tried: Tried, bins: usize): void {
  const levels = job.levels;
  const held = listLevels(levels, bins, tried.bins);
  const ridge = job.l2 + (held > FEW_LEVELS ? LEVEL_SMOOTHING : 0);
  if (held > 2) sortLevels(levels, held, bins, leaf.gradient / leaf.weight, ridge);
  const before = (leaf.gradient * leaf.gradient) / (leaf.weight + ridge);
  let gradient: f64 = 0;
  let weight: f64 = 0;
  let found: usize = 0;
  for (let at: usize = 0; at + 1 < held; at++) {
    gradient += load<f64>(bins + PAIR * levelAt(levels, at));
    weight += load<f64>(bins + PAIR * levelAt(levels, at), 8);
    if (weight < job.leastWeight || leaf.weight - weight < job.leastWeight) continue;
    const rest = leaf.gradient - gradient;
    const fall = (gradient * gradient) / (weight + ridge) + (rest * rest) / (leaf.weight - weight + ridge);
    if (fall - before <= leaf.gain) continue;
    found = at + 1;
    keep(leaf, tried, fall - before, gradient, weight);
  }
  if (found == 0) return;
  const sides = changetype<usize>(leaf) + SIDES;
  for (let bin: usize = 0; bin < tried.bins; bin++) store<u8>(sides + bin, 2 * leaf.leftWeight < leaf.weight);
  for (let at: usize = 0; at < held; at++) store<u8>(sides + levelAt(levels, at), at >= found);
}

/** Writes the best split of a leaf, whose sums it takes from its histogram. */
export function findSplit(job: BoostingJob, index: usize, histogram: usize, seed: u32): void {
  const leaf = leafAt(job, index);
  let total = f64x2.splat(0);
  for (let bin: usize = 0; job.triedCount > 0 && bin < triedAt(job, 0).bins; bin++)
    total = f64x2.add(total, v128.load(histogram + PAIR * bin));
  v128.store(changetype<usize>(leaf), total);
  leaf.gain = 0;
  if (leaf.weight < 2 * job.leastWeight) return;
  for (let slot: usize = 0; slot < job.triedCount; slot++) {
    const tried = triedAt(job, slot);
    if (tried.ordered) splitNumber(job, leaf, tried, histogram + tried.offset, u64(seed) << 32);
    else splitCategory(job, leaf, tried, histogram + tried.offset);
  }
}
