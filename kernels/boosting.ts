/** The steps of boosting that go over rows. Each works on one shard, but for the filling of a histogram. */

import { uniformAt } from './allocation';
import { BoostingJob, leafAt, PAIR, shardAt, SIDES, spanAt } from './boosting-job';
import { fillHistogram } from './histograms';
import { assess } from './log-loss';

export const FIRST_STEP = 128;

/** In the order of `STEPS` in shared/wasm/boosting/layout.ts. */
enum Step {
  Assess,
  Deal,
  Gradients,
  Histogram,
  Partition,
  AddValues,
}

/** Keeps a row that is all but certain from leaving a leaf without weight. */
const LEAST_HESSIAN: f64 = 1e-12;

/** Puts the sampled rows first. */
function deal(job: BoostingJob, shard: usize, start: usize, end: usize): void {
  const dealt = job.dealt;
  const held = job.held;
  const share = job.rowShare;
  const seed = u64(job.seed) << 32;
  let front = start;
  let back = end - 1;
  for (let row = start; row < end; row++) {
    let sampled = usize(load<u8>(held + row)) ^ 1;
    if (share < 1) sampled &= usize(uniformAt(seed, row) < share);
    store<u32>(dealt + 4 * front, row);
    store<u32>(dealt + 4 * back, row);
    front += sampled;
    back -= sampled ^ 1;
  }
  shardAt(job, shard).sampledEnd = front;
}

/** Starts a tree: every row is in the root, with its g and h. */
function writeGradients(job: BoostingJob, shard: usize, start: usize, end: usize): void {
  const probabilities = job.probabilities + 8 * job.own * job.stride;
  const labels = job.labels;
  const gradients = job.gradients;
  const label = job.width > 1 ? job.own : 1;
  // A softmax has one score too many, which Friedman's factor allows for.
  const factor = job.width > 1 ? f64(job.width) / f64(job.width - 1) : 1;
  for (let row = start; row < end; row++) {
    const p = load<f64>(probabilities + 8 * row);
    store<f64>(gradients + PAIR * row, p - f64(i32(usize(load<u8>(labels + row)) == label)));
    store<f64>(gradients + PAIR * row, factor * p * (1 - p) + LEAST_HESSIAN, 8);
  }
  memory.copy(job.order + 4 * start, job.dealt + 4 * start, 4 * (end - start));
  const root = spanAt(job, shard, 0);
  root.start = start;
  root.end = root.otherStart = shardAt(job, shard).sampledEnd;
  root.otherEnd = end;
}

/** Moves the rows on the left of the leaf's split to the front, and returns where the others start. */
function partition(job: BoostingJob, start: usize, end: usize): usize {
  const leaf = leafAt(job, job.leaf);
  const sides = changetype<usize>(leaf) + SIDES;
  const bins = job.byColumn + usize(leaf.column) * job.stride;
  const spare = job.spare + 4 * start;
  const last = job.order + 4 * end;
  let left = job.order + 4 * start;
  let right = spare;
  for (let at = left; at < last; at += 4) {
    // Written without a branch, which would be mispredicted half the time.
    const row = load<u32>(at);
    const step = usize(load<u8>(sides + load<u8>(bins + row))) << 2;
    store<u32>(left, row);
    store<u32>(right, row);
    left += 4 - step;
    right += step;
  }
  memory.copy(left, spare, right - spare);
  return (left - job.order) / 4;
}

/** The left child takes the leaf's place, and the right one comes after all the leaves. */
function divide(job: BoostingJob, shard: usize): void {
  const left = spanAt(job, shard, job.leaf);
  const right = spanAt(job, shard, job.leafCount);
  right.end = left.end;
  right.otherEnd = left.otherEnd;
  left.end = right.start = partition(job, left.start, left.end);
  left.otherEnd = right.otherStart = partition(job, left.otherStart, left.otherEnd);
}

function addValue(job: BoostingJob, start: usize, end: usize, value: f64): void {
  const scores = job.scores + 8 * job.own * job.stride;
  for (let at = job.order + 4 * start, last = job.order + 4 * end; at < last; at += 4) {
    const score = scores + 8 * load<u32>(at);
    store<f64>(score, load<f64>(score) + value);
  }
}

function addValues(job: BoostingJob, shard: usize): void {
  for (let leaf: usize = 0; leaf < job.leafCount; leaf++) {
    const span = spanAt(job, shard, leaf);
    addValue(job, span.start, span.end, leafAt(job, leaf).value);
    addValue(job, span.otherStart, span.otherEnd, leafAt(job, leaf).value);
  }
}

export function runStep(job: BoostingJob, chunk: usize): void {
  const step = i32(job.step) - FIRST_STEP;
  const start = chunk * job.shardRows;
  const end = min(start + job.shardRows, job.rows);
  if (step == Step.Assess) assess(job, shardAt(job, chunk), start, end);
  else if (step == Step.Deal) deal(job, chunk, start, end);
  else if (step == Step.Gradients) writeGradients(job, chunk, start, end);
  else if (step == Step.Histogram) fillHistogram(job, chunk);
  else if (step == Step.Partition) divide(job, chunk);
  else addValues(job, chunk);
}
