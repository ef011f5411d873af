/** From boosting's scores to its probabilities and its log-loss. */

import { BoostingJob, Shard } from './boosting-job';
import { exponentiate, ones } from './exponential';

/** So many rows stay in the cache from their scores to their loss. */
const BLOCK_ROWS: usize = 256;
/** Probabilities are multiplied until they fall below this, which saves a logarithm for each. */
const TINY: f64 = 1e-150;

/** Of a normal, positive number. `Math.log` keeps a table in memory, where the kernels have no room for one. */
function logarithm(x: f64): f64 {
  const exponent = (reinterpret<i64>(x) >> 52) - 1023;
  const mantissa = reinterpret<f64>(reinterpret<i64>(x) - (exponent << 52));
  return f64(exponent) * Math.LN2 + Math.log1p(mantissa - 1);
}

/** The probability of the second class, from its log-odds. */
function logistic(scores: usize, into: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16)
    v128.store(into + at, f64x2.neg(f64x2.abs(v128.load(scores + at))));
  exponentiate(into, bytes);
  for (let at: usize = 0; at < bytes; at += 16) {
    const odds = v128.load(into + at);
    const isLikelier = i64x2.shr_s(f64x2.neg(v128.load(scores + at)), 63);
    v128.store(into + at, f64x2.div(v128.bitselect(ones(), odds, isLikelier), f64x2.add(ones(), odds)));
  }
}

/** A row's scores lie `step` bytes apart, within `span`. */
function softmax(scores: usize, into: usize, bytes: usize, step: usize, span: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    let highest = v128.load(scores + at);
    for (let k = at; k < span; k += step) highest = f64x2.pmax(highest, v128.load(scores + k));
    for (let k = at; k < span; k += step) v128.store(into + k, f64x2.sub(v128.load(scores + k), highest));
  }
  for (let k: usize = 0; k < span; k += step) exponentiate(into + k, bytes);
  for (let at: usize = 0; at < bytes; at += 16) {
    let total = f64x2.splat(0);
    for (let k = at; k < span; k += step) total = f64x2.add(total, v128.load(into + k));
    const share = f64x2.div(ones(), total);
    for (let k = at; k < span; k += step) v128.store(into + k, f64x2.mul(v128.load(into + k), share));
  }
}

function addLosses(job: BoostingJob, shard: Shard, start: usize, end: usize): void {
  const isBinary = job.width == 1;
  let held: f64 = 1;
  let training: f64 = 1;
  for (let row = start; row < end; row++) {
    const label = load<u8>(job.labels + row);
    // Written without a branch on the label or on being held, which would often be mispredicted.
    const p = isBinary
      ? abs(f64(i32(1 - label)) - load<f64>(job.probabilities + 8 * row))
      : load<f64>(job.probabilities + 8 * (label * job.stride + row));
    const isHeld = f64(i32(load<u8>(job.held + row)));
    held *= isHeld * p + (1 - isHeld) + TINY;
    training *= (1 - isHeld) * p + isHeld + TINY;
    if (held > TINY && training > TINY && row + 1 < end) continue;
    shard.heldLoss -= logarithm(held);
    shard.trainingLoss -= logarithm(training);
    held = training = 1;
  }
}

export function assess(job: BoostingJob, shard: Shard, start: usize, end: usize): void {
  const step = 8 * job.stride;
  shard.heldLoss = shard.trainingLoss = 0;
  for (let first = start; first < end; first += BLOCK_ROWS) {
    const count = min(BLOCK_ROWS, end - first);
    const scores = job.scores + 8 * first;
    const into = job.probabilities + 8 * first;
    if (job.width == 1) logistic(scores, into, 8 * count);
    else softmax(scores, into, 8 * count, step, step * job.width);
    addLosses(job, shard, first, first + count);
  }
}
