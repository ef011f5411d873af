import type { LiveCurves } from '../../core/progress';

const MOST_KEPT_STEPS = 2001;
const FEWEST_KEPT_STEPS = 20;
const KEPT_WEIGHTS = 2_000_000;
const LIVE_POINTS = 300;

/** At most `count` steps from 0 to `last`: all where they fit, else evenly spaced in their logarithm. */
export function thinnedIterations(last: number, count: number): number[] {
  const steps = [0];
  for (let step = 0; step < last; steps.push(step)) {
    const left = count - steps.length;
    step =
      left === 1 ? last : Math.max(step + 1, Math.floor(step * (last / Math.max(step, 1)) ** (1 / left)));
  }
  return steps;
}

/** How many steps' weights a final fit keeps. */
export function keptIterationCount(iterations: number, weights: number): number {
  const affordable = Math.max(FEWEST_KEPT_STEPS, Math.floor(KEPT_WEIGHTS / weights));
  return Math.min(iterations + 1, MOST_KEPT_STEPS, affordable);
}

export function liveCurve(logLikelihood: Float64Array, last: number): LiveCurves {
  const x = thinnedIterations(last, LIVE_POINTS);
  return {
    xTitle: 'Iteration',
    yTitle: 'Log-likelihood',
    curves: [{ name: 'Log-likelihood', x, y: x.map((step) => logLikelihood[step]) }],
  };
}
