/**
 * Sums of weight * x x', with x read in the job's frame and a 1 in front for the intercept. Each is the lower
 * triangle of a square, row after row.
 *
 * Scratch holds a strip for each outcome, two panel columns of factors, and then the framed panels.
 */

import { ones } from './exponential';
import { Job, PANEL, PANEL_BYTES, panelAt, STRIP_BYTES, usedBytes } from './job';
import { addColumnProducts, combineColumns } from './products';
import { outcomeProbabilities } from './softmax';

function factorsIn(job: Job, scratch: usize): usize {
  return scratch + job.outcomes * STRIP_BYTES;
}

function framedIn(job: Job, scratch: usize): usize {
  return factorsIn(job, scratch) + 2 * PANEL_BYTES;
}

function framePanel(job: Job, row: usize, squared: bool, into: usize): void {
  const columns = job.columns;
  let from = panelAt(job, row);
  for (let at: usize = 0; at < PANEL_BYTES; at += 16) v128.store(into + at, ones());
  for (let column: usize = 0; column < columns; column++, from += PANEL_BYTES) {
    const origin = v128.load64_splat(job.frame + column * 8);
    const scale = v128.load64_splat(job.frame + (columns + column) * 8);
    into += PANEL_BYTES;
    for (let at: usize = 0; at < PANEL_BYTES; at += 32) {
      const a = f64x2.mul(f64x2.sub(v128.load(from + at), origin), scale);
      const b = f64x2.mul(f64x2.sub(v128.load(from + at, 16), origin), scale);
      v128.store(into + at, squared ? f64x2.mul(a, a) : a);
      v128.store(into + at, squared ? f64x2.mul(b, b) : b, 16);
    }
  }
}

function multiplyColumns(a: usize, b: usize, into: usize): void {
  for (let at: usize = 0; at < PANEL_BYTES; at += 32) {
    v128.store(into + at, f64x2.mul(v128.load(a + at), v128.load(b + at)));
    v128.store(into + at, f64x2.mul(v128.load(a + at, 16), v128.load(b + at, 16)), 16);
  }
}

/** `spare` is a panel column to work in. */
function addOuterProducts(panel: usize, width: usize, weights: usize, spare: usize, square: usize): void {
  for (let i: usize = 0; i < width; i++) {
    multiplyColumns(weights, panel + i * PANEL_BYTES, spare);
    addColumnProducts(panel, i + 1, spare, square + i * width * 8);
  }
}

/** One square, in which every row weighs 1. */
export function addCrossProducts(job: Job, first: usize, count: usize, square: usize, scratch: usize): void {
  const weights = factorsIn(job, scratch);
  const framed = framedIn(job, scratch);
  for (let row: usize = 0; row < count; row += PANEL) {
    framePanel(job, first + row, false, framed);
    for (let i: usize = 0; i < PANEL; i++) store<f64>(weights + i * 8, f64(row + i < count));
    addOuterProducts(framed, job.columns + 1, weights, weights + PANEL_BYTES, square);
  }
}

/** 1 for each row of the outcome `own` that gives its rival more than `floor`; other rows keep their weight. */
function markContested(labels: usize, own: usize, rival: usize, floor: f64, weights: usize): void {
  for (let i: usize = 0; i < PANEL; i++) {
    if (load<u32>(labels + i * 4) == own && load<f64>(rival + i * 8) > floor) store<f64>(weights + i * 8, 1);
  }
}

/** A square for each pair of outcomes b < a. A row weighs pₐ p_b, or with `contested` as `markContested` says. */
export function addPairs(
  job: Job,
  first: usize,
  count: usize,
  contested: bool,
  squares: usize,
  scratch: usize,
): void {
  const width = job.columns + 1;
  const weights = factorsIn(job, scratch);
  const framed = framedIn(job, scratch);
  outcomeProbabilities(job, first, count, scratch);
  for (let at: usize = 0; at < usedBytes(count); at += PANEL_BYTES) {
    const row = first + at / 8;
    framePanel(job, row, false, framed);
    let square = squares;
    for (let a: usize = 1; a < job.outcomes; a++) {
      for (let b: usize = 0; b < a; b++, square += width * width * 8) {
        const ofA = scratch + a * STRIP_BYTES + at;
        const ofB = scratch + b * STRIP_BYTES + at;
        if (contested) {
          memory.fill(weights, 0, PANEL_BYTES);
          markContested(job.labels + row * 4, a, ofB, load<f64>(job.given), weights);
          markContested(job.labels + row * 4, b, ofA, load<f64>(job.given), weights);
        } else multiplyColumns(ofA, ofB, weights);
        addOuterProducts(framed, width, weights, weights + PANEL_BYTES, square);
      }
    }
  }
}

/** A strip of p (1 - p) for each vector. */
function variances(job: Job, first: usize, count: usize, strips: usize): void {
  outcomeProbabilities(job, first, count, strips);
  for (let at = strips; at < strips + job.vectors * STRIP_BYTES; at += 16) {
    const p = v128.load(at);
    v128.store(at, f64x2.mul(p, f64x2.sub(ones(), p)));
  }
}

/** The sums of p (1 - p) x², laid out like the weights. */
export function addDiagonal(job: Job, first: usize, count: usize, sums: usize, scratch: usize): void {
  const width = job.columns + 1;
  const squared = framedIn(job, scratch);
  variances(job, first, count, scratch);
  for (let at: usize = 0; at < usedBytes(count); at += PANEL_BYTES) {
    framePanel(job, first + at / 8, true, squared);
    for (let vector: usize = 0; vector < job.vectors; vector++)
      addColumnProducts(squared, width, scratch + vector * STRIP_BYTES + at, sums + vector * width * 8);
  }
}

/** The rows that were taken for one vector's square, gathered until they fill a panel. */
@unmanaged
class Sample {
  /** The chances passed over since a row was taken. */
  owed: f64;
  taken: usize;
}

function sampleOf(job: Job, vector: usize, scratch: usize): Sample {
  const panelBytes = (job.columns + 1) * PANEL_BYTES;
  return changetype<Sample>(framedIn(job, scratch) + panelBytes + vector * (panelBytes + 2 * PANEL_BYTES));
}

function weightsOf(sample: Sample): usize {
  return changetype<usize>(sample) + PANEL_BYTES;
}

function panelOf(sample: Sample): usize {
  return weightsOf(sample) + PANEL_BYTES;
}

export function startSamples(job: Job, chunk: usize, scratch: usize): void {
  // Steps of the golden ratio spread the chunks' first picks evenly.
  const phase = 0.5 + f64(chunk) * 0.6180339887498949;
  for (let vector: usize = 0; vector < job.vectors; vector++) {
    const sample = sampleOf(job, vector, scratch);
    memory.fill(changetype<usize>(sample), 0, (job.columns + 3) * PANEL_BYTES);
    sample.owed = phase - floor(phase);
  }
}

export function flushSample(job: Job, vector: usize, squares: usize, scratch: usize): void {
  const width = job.columns + 1;
  const sample = sampleOf(job, vector, scratch);
  const spare = factorsIn(job, scratch) + PANEL_BYTES;
  if (sample.taken == 0) return;
  addOuterProducts(panelOf(sample), width, weightsOf(sample), spare, squares + vector * width * width * 8);
  memory.fill(weightsOf(sample), 0, PANEL_BYTES);
  sample.taken = 0;
}

function take(job: Job, sample: Sample, row: usize, weight: f64): void {
  const columns = job.columns;
  const from = panelAt(job, row & ~(PANEL - 1)) + (row & (PANEL - 1)) * 8;
  const into = panelOf(sample) + sample.taken * 8;
  store<f64>(into, 1);
  for (let j: usize = 0; j < columns; j++) {
    const moved = load<f64>(from + j * PANEL_BYTES) - load<f64>(job.frame + j * 8);
    store<f64>(into + (j + 1) * PANEL_BYTES, moved * load<f64>(job.frame + (columns + j) * 8));
  }
  store<f64>(weightsOf(sample) + sample.taken * 8, weight);
  sample.taken++;
}

/** A square for each vector, from rows taken with the chance p (1 - p) Σ share x², where the shares are given. */
export function addSamples(job: Job, first: usize, count: usize, squares: usize, scratch: usize): void {
  const width = job.columns + 1;
  const reach = factorsIn(job, scratch);
  const squared = framedIn(job, scratch);
  variances(job, first, count, scratch);
  for (let at: usize = 0; at < usedBytes(count); at += PANEL_BYTES) {
    framePanel(job, first + at / 8, true, squared);
    for (let vector: usize = 0; vector < job.vectors; vector++) {
      const sample = sampleOf(job, vector, scratch);
      combineColumns(squared, width, 0, job.given + vector * width * 8, reach);
      let owed = sample.owed;
      for (let i: usize = 0; i < PANEL; i++) {
        const variance = load<f64>(scratch + vector * STRIP_BYTES + at + i * 8);
        const part = variance * load<f64>(reach + i * 8);
        const chance = part < 1 ? part : 1;
        owed += chance;
        if (owed < 1) continue;
        owed -= 1;
        take(job, sample, first + at / 8 + i, variance / chance);
        if (sample.taken == PANEL) flushSample(job, vector, squares, scratch);
      }
      sample.owed = owed;
    }
  }
}
