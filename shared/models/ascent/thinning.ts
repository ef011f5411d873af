import type { LiveCurves } from '../../core/progress';

const MOST_KEPT_ITERATIONS = 2001;
const FEWEST_KEPT_ITERATIONS = 20;
const KEPT_WEIGHTS = 2_000_000;
const LIVE_POINTS = 300;

/** At most `count` iterations from 0 to `last`: all where they fit, else evenly spaced in their logarithm. */
export function thinnedIterations(last: number, count: number): number[] {
  const kept = [0];
  for (let at = 0; at < last; kept.push(at)) {
    const left = count - kept.length;
    at = left === 1 ? last : Math.max(at + 1, Math.floor(at * (last / Math.max(at, 1)) ** (1 / left)));
  }
  return kept;
}

/** How many iterations' weights a final fit keeps. */
export function keptIterationCount(iterations: number, weights: number): number {
  const affordable = Math.max(FEWEST_KEPT_ITERATIONS, Math.floor(KEPT_WEIGHTS / weights));
  return Math.min(iterations + 1, MOST_KEPT_ITERATIONS, affordable);
}

export function liveCurve(logLikelihood: Float64Array, last: number): LiveCurves {
  const x = thinnedIterations(last, LIVE_POINTS);
  return {
    xTitle: 'Iteration',
    yTitle: 'Log-likelihood',
    curves: [{ name: 'Log-likelihood', x, y: x.map((at) => logLikelihood[at]) }],
  };
}
