import { range } from 'd3-array';
import type { Curve } from '../../core/curve';
import { formatCount, sentences } from '../../core/format';
import type { LiveCurves } from '../../core/progress';
import type { History } from '../../models/parts';
import type { Overlay } from '../result-view';
import type { Axis, Figure, Series } from './figure';

/** Each point costs the window time at every move of a slider. */
const BUCKETS = { curve: 100, named: 40, faint: 12 };
const NAMED_WEIGHTS = 6;
const DRAWN_WEIGHTS = 24;
const ITERATION: Axis = { title: 'Iteration', min: 0, whole: true };

/** The ends, and each bucket's lowest and highest point, so that thinning cannot hide an oscillation. */
function extremeIndexes(length: number, buckets: number, valueAt: (index: number) => number): number[] {
  if (length <= 2 * buckets) return range(length);
  const kept = new Set([0, length - 1]);
  // Buckets widen as the square of their number: the early iterations are where most happens.
  const edge = (bucket: number): number => Math.floor(length * (bucket / buckets) ** 2);
  for (let bucket = 0; bucket < buckets; bucket++) {
    let [low, high] = [edge(bucket), edge(bucket)];
    for (let index = edge(bucket); index < edge(bucket + 1); index++) {
      if (valueAt(index) < valueAt(low)) low = index;
      if (valueAt(index) > valueAt(high)) high = index;
    }
    kept.add(low).add(high);
  }
  return [...kept].sort((a, b) => a - b);
}

export function thinnedCurve(values: Float64Array): Curve {
  const x = extremeIndexes(values.length, BUCKETS.curve, (index) => values[index]);
  return { x, y: x.map((index) => values[index]) };
}

export function learningCurve({ logLikelihood, stepSize }: History, overlay: Overlay): Figure {
  // Only the fit knows a step size that was left to it.
  const ownName = stepSize === undefined ? overlay.ownName : `Step size ${stepSize}`;
  const others = overlay.others.filter(({ name }) => name !== String(stepSize));
  const overlaid = others.map((curve, index): Series => ({
    ...curve,
    kind: 'line',
    ink: { series: index + 1 },
  }));
  return {
    title: 'Log-likelihood',
    caption: 'How well the model fits the training rows. It should climb, then level off.',
    x: { ...ITERATION, max: Math.max(logLikelihood.length - 1, ...others.flatMap(({ x }) => x.slice(-1))) },
    y: { title: 'Log-likelihood' },
    series: [{ name: ownName, kind: 'line', ink: 'accent', ...thinnedCurve(logLikelihood) }, ...overlaid],
  };
}

export function weightPaths({ names, iterations, weights, standardized, logLikelihood }: History): Figure {
  const weightAt = (index: number, weight: number): number => weights[index * names.length + weight];
  const finalSize = (weight: number): number => Math.abs(weightAt(iterations.length - 1, weight));
  const largest = range(names.length).sort((a, b) => finalSize(b) - finalSize(a));
  const pathOf = (weight: number, buckets: number): Pick<Series, 'name' | 'kind' | 'x' | 'y'> => {
    const kept = extremeIndexes(iterations.length, buckets, (index) => weightAt(index, weight));
    const { class: owner, term } = names[weight];
    const name = owner === null ? term : `${owner} · ${term}`;
    return {
      name,
      kind: 'line',
      x: kept.map((index) => iterations[index]),
      y: kept.map((index) => weightAt(index, weight)),
    };
  };
  // In the terms' own order, so that a path keeps its colour while a slider moves.
  const named = largest.slice(0, NAMED_WEIGHTS).sort((a, b) => a - b);
  const rest = largest.slice(NAMED_WEIGHTS, DRAWN_WEIGHTS);

  return {
    title: 'Weight paths',
    caption: sentences(
      'Each weight as it is learned, from zero.',
      rest.length > 0 && `The ${NAMED_WEIGHTS} largest of ${formatCount(names.length)} are named.`,
    ),
    x: { ...ITERATION, max: logLikelihood.length - 1 },
    y: { title: standardized ? 'Weight (standardised)' : 'Weight' },
    series: [
      ...named.map((weight, series): Series => ({ ...pathOf(weight, BUCKETS.named), ink: { series } })),
      ...rest.map((weight): Series => ({
        ...pathOf(weight, BUCKETS.faint),
        ink: 'muted',
        faint: true,
        unlisted: true,
      })),
    ],
  };
}

export function liveFigure({ xTitle, yTitle, curves }: LiveCurves): Figure {
  return {
    title: yTitle,
    caption: 'Drawn as the fit runs.',
    x: { title: xTitle, whole: true },
    y: { title: yTitle },
    series: curves.map((curve, series) => ({ ...curve, kind: 'line', ink: { series } })),
  };
}
