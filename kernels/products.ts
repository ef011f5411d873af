/** The two products that every pass is made of. Each keeps a panel's 16 rows in registers. */

import { Job, PANEL_BYTES, panelAt, STRIP_BYTES, usedBytes } from './job';

/** The panel's 16 values of start + the sum of weight * column. */
export function combineColumns(panel: usize, columns: usize, start: f64, weights: usize, into: usize): void {
  let s0 = f64x2.splat(start);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  let s4 = s0;
  let s5 = s0;
  let s6 = s0;
  let s7 = s0;
  for (const end = weights + columns * 8; weights < end; weights += 8, panel += PANEL_BYTES) {
    const weight = v128.load64_splat(weights);
    s0 = f64x2.add(s0, f64x2.mul(weight, v128.load(panel)));
    s1 = f64x2.add(s1, f64x2.mul(weight, v128.load(panel, 16)));
    s2 = f64x2.add(s2, f64x2.mul(weight, v128.load(panel, 32)));
    s3 = f64x2.add(s3, f64x2.mul(weight, v128.load(panel, 48)));
    s4 = f64x2.add(s4, f64x2.mul(weight, v128.load(panel, 64)));
    s5 = f64x2.add(s5, f64x2.mul(weight, v128.load(panel, 80)));
    s6 = f64x2.add(s6, f64x2.mul(weight, v128.load(panel, 96)));
    s7 = f64x2.add(s7, f64x2.mul(weight, v128.load(panel, 112)));
  }
  v128.store(into, s0);
  v128.store(into, s1, 16);
  v128.store(into, s2, 32);
  v128.store(into, s3, 48);
  v128.store(into, s4, 64);
  v128.store(into, s5, 80);
  v128.store(into, s6, 96);
  v128.store(into, s7, 112);
}

/** Adds to each of `into` the sum over the panel's rows of factor * column. */
export function addColumnProducts(panel: usize, columns: usize, factors: usize, into: usize): void {
  const f0 = v128.load(factors);
  const f1 = v128.load(factors, 16);
  const f2 = v128.load(factors, 32);
  const f3 = v128.load(factors, 48);
  const f4 = v128.load(factors, 64);
  const f5 = v128.load(factors, 80);
  const f6 = v128.load(factors, 96);
  const f7 = v128.load(factors, 112);
  for (const end = into + columns * 8; into < end; into += 8, panel += PANEL_BYTES) {
    const p0 = f64x2.add(f64x2.mul(f0, v128.load(panel)), f64x2.mul(f1, v128.load(panel, 16)));
    const p1 = f64x2.add(f64x2.mul(f2, v128.load(panel, 32)), f64x2.mul(f3, v128.load(panel, 48)));
    const p2 = f64x2.add(f64x2.mul(f4, v128.load(panel, 64)), f64x2.mul(f5, v128.load(panel, 80)));
    const p3 = f64x2.add(f64x2.mul(f6, v128.load(panel, 96)), f64x2.mul(f7, v128.load(panel, 112)));
    store<f64>(into, bothLanes(f64x2.add(f64x2.add(p0, p1), f64x2.add(p2, p3))) + load<f64>(into));
  }
}

export function bothLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

export function stripSum(strip: usize, bytes: usize): f64 {
  let sum = f64x2.splat(0);
  for (let at = strip; at < strip + bytes; at += 32)
    sum = f64x2.add(sum, f64x2.add(v128.load(at), v128.load(at, 16)));
  return bothLanes(sum);
}

/** A strip of scores for each vector, for `count` rows from row `first` on. */
export function scoreBlock(job: Job, first: usize, count: usize, strips: usize): void {
  const columns = job.columns;
  for (let at: usize = 0; at < usedBytes(count); at += PANEL_BYTES) {
    const panel = panelAt(job, first + at / 8);
    for (let vector: usize = 0; vector < job.vectors; vector++) {
      const weights = job.weights + vector * (columns + 1) * 8;
      combineColumns(panel, columns, load<f64>(weights), weights + 8, strips + vector * STRIP_BYTES + at);
    }
  }
}

/** Adds X'r to `into`, which is laid out like the weights. Each vector has a strip of r, 0 past the last row. */
export function sumBlock(job: Job, first: usize, count: usize, strips: usize, into: usize): void {
  const columns = job.columns;
  const bytes = usedBytes(count);
  for (let vector: usize = 0; vector < job.vectors; vector++) {
    const strip = strips + vector * STRIP_BYTES;
    const sums = into + vector * (columns + 1) * 8;
    store<f64>(sums, load<f64>(sums) + stripSum(strip, bytes));
    for (let at: usize = 0; at < bytes; at += PANEL_BYTES)
      addColumnProducts(panelAt(job, first + at / 8), columns, strip + at, sums + 8);
  }
}
