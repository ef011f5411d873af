import { bisectLeft } from 'd3-array';
import { z } from 'zod';
import { attemptNow } from '../../core/problem';
import { animation as animate, type AnimationRequest } from '../../explain/surfaces/animation';
import { featuresByClass } from '../../explore/by-class';
import { pairPlot as plotPairs } from '../../explore/pairs';
import { observedRates } from '../../explore/rates';
import { findFeature } from '../../explore/values';
import { LIKELIEST } from '../../metrics/decision';
import { thinnedIterations } from '../../models/ascent/thinning';
import { ratesFigure } from '../../present/explain/effect-figures';
import { distribution as distributionFigures } from '../../present/explore/distribution';
import { viewOverview } from '../../present/explore/overview';
import { rowNumber } from '../../present/rows';
import type { Result } from '../../validation/result';
import { pooledQuery } from '../query';
import { text, texts } from '../schemas/common';

export const overview = pooledQuery({
  args: {},
  depends: ['task'],
  input: ({ dataset }) => dataset,
  run: (dataset, host) => viewOverview(dataset, host.poll),
});

export const byClass = pooledQuery({
  args: { most: z.int().min(1) },
  depends: ['task'],
  input: ({ dataset }, { most }) => ({ dataset, most }),
  run: ({ dataset, most }, host) => featuresByClass(dataset, most, host.poll),
});

export const pairPlot = pooledQuery({
  args: { features: texts },
  depends: ['task'],
  input: ({ dataset, table }, { features }) => ({
    dataset,
    features,
    table: { ...table.prepared, columns: [] },
  }),
  run({ dataset, features, table }, host) {
    const plot = plotPairs(dataset, features, host.poll);
    return { ...plot, rowNumbers: plot.positions.map((at) => rowNumber(table, dataset.rows[at])) };
  },
});

/** The rates of more classes would hide each other. */
const MOST_RATED_CLASSES = 5;

/** A null feature stands for the sum of the number features. */
export const distribution = pooledQuery({
  args: { feature: text.nullable() },
  depends: ['task'],
  input: ({ dataset, work }, { feature }) => ({ dataset, feature, target: work.task.target }),
  run({ dataset, feature, target }, host) {
    const figures = distributionFigures(dataset, feature, host.poll);
    if (feature === null || dataset.classes.length > MOST_RATED_CLASSES) return { figures, rates: null };
    const rates = observedRates(dataset, findFeature(dataset, feature));
    return { figures, rates: ratesFigure(feature, rates, { ...dataset, target }) };
  },
});

/** Leaves behind what an animation does not need, such as draws and folds, since all else is copied. */
function animated({ fit, scored, scoredRows, basis, parts }: Result): AnimationRequest['result'] {
  return { fit, scored, scoredRows, basis, history: parts.history };
}

export const animation = pooledQuery({
  args: { model: text, features: texts, mode: z.enum(['follow', 'average']) },
  depends: ['result', 'decision'],
  input: ({ dataset, fitted: { result, rule } }, { features, mode }) => ({
    dataset,
    result: animated(result),
    features,
    mode,
    rule,
  }),
  run(request, host) {
    const outcome = attemptNow(() => animate(request, host.progress));
    // Being cancelled says nothing about the model, and so is no answer.
    host.poll();
    return outcome;
  },
});

/** The printed frames, of an animation of `FRAMES`. Iteration 0 is blank, and so is passed over. */
const PRINTED_AT = [0.02, 0.3, 0.6, 1];
const FRAMES = 90;

function printedIterations(kept: Int32Array): Int32Array {
  const frames = thinnedIterations(kept[kept.length - 1], FRAMES);
  const wanted = PRINTED_AT.map((share) => frames[Math.ceil(share * (frames.length - 1))]);
  return Int32Array.from(new Set(wanted.map((iteration) => kept[bisectLeft(kept, iteration)])));
}

/** A few frames of a model learning, on the two features that separate the classes best. */
export const keyFrames = pooledQuery({
  args: { model: text },
  depends: ['result'],
  async input({ dataset, fitted: { result }, ask }) {
    const { history } = result.parts;
    const features = history && (await ask(overview, {}))?.ranked.slice(0, 2);
    if (features?.length !== 2 || !history) return null;
    // An animation has a frame for each iteration of a short history.
    const abridged = { ...history, iterations: printedIterations(history.iterations) };
    return { dataset, features, result: { ...animated(result), history: abridged } };
  },
  run: (request, host) => ({
    plot: plotPairs(request.dataset, request.features, host.poll),
    animation: animate({ ...request, mode: 'follow', rule: LIKELIEST }, host.progress),
  }),
});
