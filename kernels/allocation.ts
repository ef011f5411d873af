import { exponentiate, ones } from './exponential';
import { clearPadding, Job, STRIP_BYTES, usedBytes } from './job';
import { scoreBlock, stripSum, sumBlock } from './products';
import { highestScore } from './softmax';

/** SplitMix64 (Steele, Lea and Flood, 2014), whose draw for a row needs no other row's. On [0, 1). */
export function uniformAt(seed: u64, row: usize): f64 {
  let z = seed + u64(row + 1) * 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return f64(i64((z ^ (z >> 31)) >> 11)) * (1.0 / 9007199254740992.0);
}

/** Turns scores into odds against the likeliest, writes their totals, and returns the sum of log Σ exp(score). */
function toOdds(strips: usize, span: usize, count: usize, totals: usize): f64 {
  const bytes = usedBytes(count);
  for (let at: usize = 0; at < bytes; at += 16) {
    const highest = highestScore(strips + at, span);
    v128.store(totals + at, highest);
    for (let cell = strips + at; cell < strips + span; cell += STRIP_BYTES)
      v128.store(cell, f64x2.sub(v128.load(cell), highest));
  }
  clearPadding(totals, count);
  const heights = stripSum(totals, bytes);
  for (let strip = strips; strip < strips + span; strip += STRIP_BYTES) exponentiate(strip, bytes);
  for (let at: usize = 0; at < bytes; at += 16) {
    let total = f64x2.splat(0);
    for (let cell = strips + at; cell < strips + span; cell += STRIP_BYTES)
      total = f64x2.add(total, v128.load(cell));
    v128.store(totals + at, total);
  }
  let product: f64 = 1;
  for (let row: usize = 0; row < count; row++) product *= load<f64>(totals + row * 8);
  return heights + Math.log1p(product - 1);
}

function share(strips: usize, span: usize, bytes: usize, totals: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const part = f64x2.div(ones(), v128.load(totals + at));
    for (let cell = strips + at; cell < strips + span; cell += STRIP_BYTES)
      v128.store(cell, f64x2.mul(v128.load(cell), part));
  }
}

/** Leaves 1 for the outcome within whose odds each mark falls, and 0 for the rest. */
function pick(strips: usize, span: usize, bytes: usize, marks: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const mark = v128.load(marks + at);
    const last = strips + at + span - STRIP_BYTES;
    let passed = f64x2.splat(0);
    let open = ones();
    for (let cell = strips + at; cell < last; cell += STRIP_BYTES) {
      passed = f64x2.add(passed, v128.load(cell));
      const reached = f64x2.lt(mark, passed);
      v128.store(cell, v128.and(open, reached));
      open = v128.andnot(open, reached);
    }
    v128.store(last, open);
  }
}

/**
 * Gives each row to the outcomes by the softmax of its scores: in shares, or to one that is `drawn`, with the
 * seed that follows the weights. Sums each outcome's rows, laid out like the weights, and then log Σ exp(score).
 */
export function addAllocation(
  job: Job,
  first: usize,
  count: usize,
  drawn: bool,
  sums: usize,
  strips: usize,
): void {
  const weightBytes = job.vectors * (job.columns + 1) * 8;
  const span = job.outcomes * STRIP_BYTES;
  const totals = strips + span;
  scoreBlock(job, first, count, strips);
  store<f64>(sums + weightBytes, load<f64>(sums + weightBytes) + toOdds(strips, span, count, totals));
  if (drawn) {
    const seed = load<u64>(job.weights + weightBytes);
    for (let row: usize = 0; row < count; row++)
      store<f64>(totals + row * 8, load<f64>(totals + row * 8) * uniformAt(seed, first + row));
    pick(strips, span, usedBytes(count), totals);
  } else share(strips, span, usedBytes(count), totals);
  for (let strip = strips; strip < totals; strip += STRIP_BYTES) clearPadding(strip, count);
  sumBlock(job, first, count, strips, sums);
}
