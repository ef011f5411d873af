import { exponentiate, ones } from './exponential';
import { clearPadding, Job, STRIP_BYTES, usedBytes } from './job';
import { scoreBlock } from './products';

/** Stands for a score that overflowed to NaN, as those of a new row of absurd size can. */
const HOPELESS: f64 = -700;

/** Of the pair of rows at `first`, over the strips within `span` bytes. Passes over NaN. */
export function highestScore(first: usize, span: usize): v128 {
  let highest = f64x2.splat(-Infinity);
  for (let cell = first; cell < first + span; cell += STRIP_BYTES)
    highest = f64x2.pmax(highest, v128.load(cell));
  return highest;
}

/** A strip of scores for each outcome. */
export function outcomeScores(job: Job, first: usize, count: usize, strips: usize): void {
  scoreBlock(job, first, count, strips);
  if (job.vectors < job.outcomes) memory.fill(strips + job.vectors * STRIP_BYTES, 0, STRIP_BYTES);
}

/** A strip of probabilities for each outcome, 0 past the last row. */
export function outcomeProbabilities(job: Job, first: usize, count: usize, strips: usize): void {
  const bytes = usedBytes(count);
  const span = job.outcomes * STRIP_BYTES;
  const hopeless = f64x2.splat(HOPELESS);
  outcomeScores(job, first, count, strips);
  for (let at = strips; at < strips + bytes; at += 16) {
    const highest = highestScore(at, span);
    for (let cell = at; cell < at + span; cell += STRIP_BYTES) {
      const score = v128.load(cell);
      const below = v128.andnot(f64x2.sub(score, highest), f64x2.eq(score, highest));
      v128.store(cell, v128.bitselect(below, hopeless, f64x2.eq(below, below)));
    }
  }
  for (let strip = strips; strip < strips + span; strip += STRIP_BYTES) exponentiate(strip, bytes);
  for (let at = strips; at < strips + bytes; at += 16) {
    let total = f64x2.splat(0);
    for (let cell = at; cell < at + span; cell += STRIP_BYTES) total = f64x2.add(total, v128.load(cell));
    const share = f64x2.div(ones(), total);
    for (let cell = at; cell < at + span; cell += STRIP_BYTES)
      v128.store(cell, f64x2.mul(v128.load(cell), share));
  }
  for (let strip = strips; strip < strips + span; strip += STRIP_BYTES) clearPadding(strip, count);
}

/** Writes the strips row after row. */
export function interleave(strips: usize, outcomes: usize, count: usize, into: usize): void {
  for (let outcome: usize = 0; outcome < outcomes; outcome++) {
    for (let row: usize = 0; row < count; row++)
      store<f64>(into + (row * outcomes + outcome) * 8, load<f64>(strips + outcome * STRIP_BYTES + row * 8));
  }
}
