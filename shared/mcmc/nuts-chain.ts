/**
 * One NUTS chain with its warm-up. The metric starts as the curvature at the mode, and becomes the mean
 * curvature over the warm-up's draws. A handful of draws gives that well, whereas their covariance would take
 * many more draws than there are parameters.
 */

import { addScaled } from '../numerics/algebra/vectors';
import type { Random } from '../numerics/random/random';
import { DenseMetric } from './dense-metric';
import { factorCurvature, type Laplace, type Target } from './laplace';
import { MOST_DOUBLINGS, Nuts } from './nuts';
import { StepSizeTuner } from './step-size';

/** The metric is renewed at the end of each, as shares of the warm-up. The rest tunes the step size alone. */
const WINDOWS = [
  [0.1, 0.25],
  [0.3, 0.7],
];
/** Until the first renewal. The mode's curvature can be far from the mean, and whole trajectories are then very long. */
const EARLY_DOUBLINGS = 5;
const SHORTEST_ADAPTING_WARMUP = 50;
const FEWEST_CURVATURES = 5;
/** Beyond the fewest, a window spends this multiple of its sampling's work on curvatures. More give longer steps. */
const CURVATURE_BUDGET = 1.5;
/** Chains start this many times wider than the Laplace approximation, so that their agreement means something. */
const START_SPREAD = 2;

export interface NutsOptions {
  warmup: number;
  targetAcceptance: number;
  random: Random;
  poll: () => void;
}

interface Window {
  start: number;
  end: number;
  /** The most iterations between curvatures. */
  stride: number;
}

function planWindows(warmup: number): Window[] {
  if (warmup < SHORTEST_ADAPTING_WARMUP) return [];
  return WINDOWS.map((shares) => {
    const [start, end] = shares.map((share) => Math.round(share * warmup));
    return { start, end, stride: Math.floor((end - start) / FEWEST_CURVATURES) };
  });
}

export class NutsChain {
  /** Where the chain is. */
  readonly point: Float64Array;
  /** Counted after the warm-up. */
  readonly troubles = { divergences: 0, cutShort: 0 };

  private readonly metric: DenseMetric;
  private readonly nuts: Nuts;
  private readonly windows: Window[];
  private readonly curvatureSum: Float64Array;
  private curvatures = 0;
  private leapfrogsSinceCurvature = 0;
  private tuner: StepSizeTuner;

  constructor(
    private readonly target: Target,
    { mode, factor }: Laplace,
    private readonly options: NutsOptions,
  ) {
    const { size } = target;
    this.point = new Float64Array(size);
    this.metric = new DenseMetric(mode, factor);
    this.nuts = new Nuts(this.metric.whitened(target.density), size, options.random);
    this.windows = planWindows(options.warmup);
    this.curvatureSum = new Float64Array(factor.size ** 2);
    // On a standard normal, the step size that keeps acceptance level shrinks with the fourth root of the size.
    this.tuner = new StepSizeTuner(size ** -0.25, options.targetAcceptance);
    this.scatter();
  }

  /** Makes one iteration, counted from the start of the warm-up, and returns the log density reached. */
  advance(iteration: number): number {
    const { nuts, tuner, troubles } = this;
    const warming = iteration < this.options.warmup;
    const early = iteration < (this.windows.at(0)?.end ?? 0);
    const acceptance = nuts.transition(
      warming ? tuner.trial : tuner.settled,
      early ? EARLY_DOUBLINGS : MOST_DOUBLINGS,
    );
    this.metric.restore(nuts.current.position, this.point);
    if (warming) {
      tuner.update(acceptance);
      this.adaptMetric(iteration + 1);
    } else {
      troubles.divergences += Number(nuts.divergent);
      troubles.cutShort += Number(nuts.cutShort);
    }
    return nuts.current.logDensity;
  }

  /** For another sampler that has moved `point`, or changed the density. */
  resume(): void {
    this.nuts.moveTo(this.metric.whiten(this.point));
  }

  /** Draws a start, and pulls it in while the density there is far below what the approximation expects. */
  private scatter(): void {
    const { nuts } = this;
    const { size } = this.target;
    nuts.moveTo(new Float64Array(size));
    const lowest = nuts.current.logDensity - START_SPREAD ** 2 * (size + 2);
    const start = new Float64Array(size).map(() => START_SPREAD * this.options.random.normal());
    nuts.moveTo(start);
    while (nuts.current.logDensity < lowest) {
      for (let i = 0; i < size; i++) start[i] /= 2;
      nuts.moveTo(start);
    }
  }

  private adaptMetric(done: number): void {
    const window = this.windows.find(({ start, end }) => done > start && done <= end);
    if (!window) return;
    const { target, curvatureSum, metric, options } = this;
    this.leapfrogsSinceCurvature += this.nuts.leapfrogs;
    const affordable = CURVATURE_BUDGET * this.leapfrogsSinceCurvature >= target.curvatureCost;
    if (!affordable && (window.end - done) % window.stride !== 0) return;
    this.leapfrogsSinceCurvature = 0;
    addScaled(curvatureSum, 1, target.curvature(this.point));
    this.curvatures++;
    if (done < window.end) return;

    for (let i = 0; i < curvatureSum.length; i++) curvatureSum[i] /= this.curvatures;
    metric.factor = factorCurvature(curvatureSum, metric.factor.size, options.poll);
    curvatureSum.fill(0);
    this.curvatures = 0;
    this.resume();
    this.tuner = new StepSizeTuner(this.tuner.settled, options.targetAcceptance);
  }
}
