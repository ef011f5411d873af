import { sliceStep } from '../../mcmc/slice';
import type { FitContext, Subtask } from '../model';
import { runSampler, type ChainInput, type ChainOutput, type Sampler } from '../normal/chain';
import { Conditionals } from '../normal/conditionals';
import { inFileUnits } from '../normal/space';
import { createState } from '../normal/state';
import type { Tally } from '../normal/tally';

/** The classes are known, so a chain needs their tally and never the rows. */
export interface HierarchicalInput extends ChainInput {
  tally: Tally;
}

/** In standard errors: wide enough that chains which agree have forgotten their starts. */
const START_SPREAD = 3;

function createSampler({ space, prior, tally }: HierarchicalInput, { random, poll }: FitContext): Sampler {
  const { counts, sums } = tally;
  const [groups, size] = [counts.length, space.names.length];
  const rows = counts.reduce((sum, count) => sum + count);
  const state = createState({ groups, size });
  const { means } = state;
  state.weights.set(counts.map((count) => count / rows));
  means.forEach((_, at) => {
    const count = Math.max(1, counts[Math.floor(at / size)]);
    means[at] = sums[at] / count + (START_SPREAD * random.normal()) / Math.sqrt(count);
  });
  const conditionals = new Conditionals(size, random);
  const [center, origin, residualSum] = [0, 1, 2].map(() => new Float64Array(size));
  let spread = prior.width;
  let squaredOffsets = 0;

  const logSpreadDensity = (log: number): number => {
    const variance = Math.exp(2 * log);
    return (1 - means.length) * log - squaredOffsets / (2 * variance) - variance / (2 * prior.width ** 2);
  };

  function drawPopulationGivenMeans(): void {
    const precision = 1 + groups / spread ** 2;
    squaredOffsets = 0;
    for (let j = 0; j < size; j++) {
      let sum = 0;
      for (let k = 0; k < groups; k++) sum += means[k * size + j];
      center[j] = sum / spread ** 2 / precision + random.normal() / Math.sqrt(precision);
      for (let k = 0; k < groups; k++) squaredOffsets += (means[k * size + j] - center[j]) ** 2;
    }
    spread = Math.exp(sliceStep(Math.log(spread), logSpreadDensity, 2 / Math.sqrt(means.length), random));
  }

  /**
   * Where classes barely differ, the means and their population hold each other in place. Drawing the population
   * again with each (mean - center) / spread held fixed frees them (interweaving: Yu and Meng, 2011).
   */
  function drawPopulationGivenOffsets(): void {
    residualSum.fill(0);
    for (let k = 0; k < groups; k++) {
      for (let j = 0; j < size; j++) {
        means[k * size + j] -= center[j];
        residualSum[j] += sums[k * size + j] - counts[k] * means[k * size + j];
      }
    }
    conditionals.drawMean(rows, residualSum, origin, 1, center, 0);
    // The factor that stretches the offsets has a normal conditional; its sign is absorbed by theirs.
    let precision = (spread / prior.width) ** 2;
    let pull = 0;
    for (let k = 0; k < groups; k++) {
      for (let i = 0; i < size; i++) {
        let weighted = 0;
        for (let j = 0; j < size; j++) weighted += conditionals.precision[i * size + j] * means[k * size + j];
        precision += counts[k] * weighted * means[k * size + i];
        pull += weighted * (sums[k * size + i] - counts[k] * center[i]);
      }
    }
    const stretch = pull / precision + random.normal() / Math.sqrt(precision);
    spread *= Math.abs(stretch);
    for (let at = 0; at < means.length; at++) means[at] = center[at % size] + stretch * means[at];
  }

  function sweep(): void {
    conditionals.drawCovariance(tally, prior, state);
    for (let k = 0; k < groups; k++) {
      poll();
      if (prior.fixed) center.fill(prior.centers[k]);
      conditionals.drawMean(counts[k], sums, center, spread, means, k * size);
    }
    if (prior.fixed) return;
    drawPopulationGivenMeans();
    drawPopulationGivenOffsets();
  }

  function reportOwn(draw: Float64Array): void {
    if (prior.fixed) return;
    for (let j = 0; j < size; j++) draw[draw.length - 1 - size + j] = inFileUnits(space, j, center, 0);
    draw[draw.length - 1] = spread * (space.shares ? space.scales[0] : 1);
  }

  return { state, sweep, reportOwn };
}

export const hierarchicalChain: Subtask<HierarchicalInput, ChainOutput> = {
  name: 'hierarchical-chain',
  run: (input, context) => runSampler(input, createSampler(input, context), context),
};
