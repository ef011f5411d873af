/** The sums of g and h over a leaf's rows, for each bin of each column that is tried. */

import { BoostingJob, PAIR, shardAt, spanAt, triedAt } from './boosting-job';

/** So many rows stay in the cache while their columns are counted, four at a time. */
const BLOCK_BYTES: usize = 4 * 512;

function binAt(bins: usize, code: usize): usize {
  return bins + PAIR * load<u8>(code);
}

function addPair(bin: usize, pair: v128): void {
  v128.store(bin, f64x2.add(v128.load(bin), pair));
}

/** Two rows at a time, with all their bins read before any is written. A last row is paired with nothing. */
function addFourColumns(job: BoostingJob, histogram: usize, slot: usize, first: usize, last: usize): void {
  const gradients = job.gradients;
  const columns = job.columns;
  const a = job.byRow + triedAt(job, slot).column;
  const b = job.byRow + triedAt(job, slot + 1).column;
  const c = job.byRow + triedAt(job, slot + 2).column;
  const d = job.byRow + triedAt(job, slot + 3).column;
  const binsA = histogram + triedAt(job, slot).offset;
  const binsB = histogram + triedAt(job, slot + 1).offset;
  const binsC = histogram + triedAt(job, slot + 2).offset;
  const binsD = histogram + triedAt(job, slot + 3).offset;
  for (let at = first; at < last; at += 8) {
    const row = load<u32>(at);
    const isAlone = at + 4 == last;
    const next = isAlone ? row : load<u32>(at, 4);
    const pair = v128.load(gradients + PAIR * row);
    const nextPair = isAlone ? f64x2.splat(0) : v128.load(gradients + PAIR * next);
    const from = row * columns;
    const nextFrom = next * columns;
    const binA = binAt(binsA, a + from);
    const binB = binAt(binsB, b + from);
    const binC = binAt(binsC, c + from);
    const binD = binAt(binsD, d + from);
    const nextA = binAt(binsA, a + nextFrom);
    const nextB = binAt(binsB, b + nextFrom);
    const nextC = binAt(binsC, c + nextFrom);
    const nextD = binAt(binsD, d + nextFrom);
    addPair(binA, pair);
    addPair(binB, pair);
    addPair(binC, pair);
    addPair(binD, pair);
    addPair(nextA, nextPair);
    addPair(nextB, nextPair);
    addPair(nextC, nextPair);
    addPair(nextD, nextPair);
  }
}

function addColumn(job: BoostingJob, histogram: usize, slot: usize, first: usize, last: usize): void {
  const gradients = job.gradients;
  const codes = job.byColumn + triedAt(job, slot).column * job.stride;
  const bins = histogram + triedAt(job, slot).offset;
  for (let at = first; at < last; at += 4) {
    const row = load<u32>(at);
    addPair(binAt(bins, codes + row), v128.load(gradients + PAIR * row));
  }
}

/** Reads a little of each row, so that the cache fetches many at once. WebAssembly has no prefetch. */
function touch(job: BoostingJob, first: usize, last: usize): u32 {
  const gradients = job.gradients;
  const codes = job.byRow;
  const columns = job.columns;
  let total: u32 = 0;
  for (let at = first; at < last; at += 4) {
    const row = load<u32>(at);
    const from = codes + row * columns;
    total += load<u32>(gradients + PAIR * row) + load<u8>(from) + load<u8>(from + columns - 1);
  }
  return total;
}

function histogramOf(job: BoostingJob, chunk: usize): usize {
  return chunk == 0 ? job.histogram : job.partials + (chunk - 1) * job.histogramBytes;
}

/** Counts the leaf's sampled rows in this chunk's part of the shards. */
export function fillHistogram(job: BoostingJob, chunk: usize): void {
  const histogram = histogramOf(job, chunk);
  memory.fill(histogram, 0, job.histogramBytes);
  const lastShard = ((chunk + 1) * job.shards) / job.chunks;
  for (let shard = (chunk * job.shards) / job.chunks; shard < lastShard; shard++) {
    const span = spanAt(job, shard, job.leaf);
    const end = job.order + 4 * span.end;
    for (let first = job.order + 4 * span.start; first < end; first += BLOCK_BYTES) {
      const last = min(end, first + BLOCK_BYTES);
      if (job.shards > 1) shardAt(job, shard).touched = touch(job, first, last);
      let slot: usize = 0;
      for (; slot + 4 <= job.triedCount; slot += 4) addFourColumns(job, histogram, slot, first, last);
      for (; slot < job.triedCount; slot++) addColumn(job, histogram, slot, first, last);
    }
  }
}

/** Adds the other chunks' histograms to the first one's, in order. */
export function addPartials(job: BoostingJob): void {
  const total = job.histogram;
  for (let chunk: usize = 1; chunk < job.chunks; chunk++) {
    const part = histogramOf(job, chunk);
    for (let at: usize = 0, bytes = job.histogramBytes; at < bytes; at += PAIR)
      v128.store(total + at, f64x2.add(v128.load(total + at), v128.load(part + at)));
  }
}

export function subtractHistogram(job: BoostingJob, whole: usize, part: usize): void {
  for (let at: usize = 0, bytes = job.histogramBytes; at < bytes; at += PAIR)
    v128.store(whole + at, f64x2.sub(v128.load(whole + at), v128.load(part + at)));
}
