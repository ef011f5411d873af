/**
 * The passes over a design matrix, the steps of boosting and the reading of numbers, in AssemblyScript with SIMD.
 * build/kernels.js compiles them. They allocate nothing, and use no instruction whose result depends on the CPU.
 */

import { addAllocation } from './allocation';
import { FIRST_STEP, runStep } from './boosting';
import { BoostingJob } from './boosting-job';
import { addCrossProducts, addDiagonal, addPairs, addSamples, flushSample, startSamples } from './curvature';
import { storeSeries } from './exponential';
import { writeFeatures } from './features';
import { BLOCK, Job } from './job';
import { addGramProduct, addLikelihood } from './likelihood';
import { storeDigitConstants } from './numbers';
import { storePowers } from './rounding';
import { interleave, outcomeProbabilities, outcomeScores } from './softmax';

export { addTrees } from './ensemble';
export { addPartials, subtractHistogram } from './histograms';
export { scanNumbers } from './numbers';
export { addShapleyValues } from './shapley';
export { findSplit } from './splits';
export { divideByLower, divideByTransposed } from './triangular';

export function storeConstants(): void {
  storeSeries();
  storePowers();
  storeDigitConstants();
}

/** In the order of `KERNELS` in shared/wasm/passes/pass.ts. */
enum Kernel {
  Likelihood,
  GramProduct,
  CrossProducts,
  Pairs,
  ContestedPairs,
  Diagonal,
  Samples,
  SharedAllocation,
  DrawnAllocation,
  Scores,
  Probabilities,
  Exponentials,
  TriangularScores,
}

/** Writes one chunk's sums (or its rows' scores) to the place `slot`, working in the scratch of `lane`. */
export function runChunk(job: Job, chunk: usize, slot: usize, lane: usize): void {
  const kernel = i32(job.kernel);
  if (kernel >= FIRST_STEP) return runStep(changetype<BoostingJob>(job), chunk);
  const sums = job.sums + slot * job.sumsBytes;
  const scratch = job.scratch + lane * job.scratchBytes;
  const start = chunk * job.chunkRows;
  const end = min(start + job.chunkRows, job.rows);
  if (kernel < Kernel.Scores) memory.fill(sums, 0, job.sumsBytes);
  if (kernel == Kernel.Samples) startSamples(job, chunk, scratch);
  for (let first = start; first < end; first += BLOCK) {
    const count = min(BLOCK, end - first);
    if (kernel == Kernel.Likelihood) addLikelihood(job, first, start, end, sums, scratch);
    else if (kernel == Kernel.GramProduct) addGramProduct(job, first, count, sums, scratch);
    else if (kernel == Kernel.CrossProducts) addCrossProducts(job, first, count, sums, scratch);
    else if (kernel == Kernel.Pairs) addPairs(job, first, count, false, sums, scratch);
    else if (kernel == Kernel.ContestedPairs) addPairs(job, first, count, true, sums, scratch);
    else if (kernel == Kernel.Diagonal) addDiagonal(job, first, count, sums, scratch);
    else if (kernel == Kernel.Samples) addSamples(job, first, count, sums, scratch);
    else if (kernel == Kernel.SharedAllocation) addAllocation(job, first, count, false, sums, scratch);
    else if (kernel == Kernel.DrawnAllocation) addAllocation(job, first, count, true, sums, scratch);
    else if (kernel == Kernel.Exponentials || kernel == Kernel.TriangularScores)
      writeFeatures(
        job,
        first,
        count,
        kernel == Kernel.TriangularScores,
        sums + (first - start) * job.vectors * 8,
      );
    else {
      if (kernel == Kernel.Scores) outcomeScores(job, first, count, scratch);
      else outcomeProbabilities(job, first, count, scratch);
      interleave(scratch, job.outcomes, count, sums + (first - start) * job.outcomes * 8);
    }
  }
  if (kernel != Kernel.Samples) return;
  for (let vector: usize = 0; vector < job.vectors; vector++) flushSample(job, vector, sums, scratch);
}

/** Adds the places 1 to `slots` to place 0, in order. */
export function addSlots(job: Job, slots: usize): void {
  const total = job.sums;
  const bytes = job.sumsBytes;
  for (let slot: usize = 1; slot <= slots; slot++) {
    for (let at = total; at < total + bytes; at += 16)
      v128.store(at, f64x2.add(v128.load(at), v128.load(at + slot * bytes)));
  }
}
