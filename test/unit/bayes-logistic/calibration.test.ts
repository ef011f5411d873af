import { expect, it } from 'vitest';
import { resolveSettings } from '@shared/core/work/settings';
import { parameterDraws, thinnedDraws } from '@shared/mcmc/chains';
import { bayesLogistic } from '@shared/models/bayes-logistic';
import { createContext } from '@shared/pipeline/context';
import { createMatrix, writeColumn } from '@shared/wasm/matrix/design-matrix';
import { createLikelihood } from '@shared/wasm/passes/likelihood';
import { softmaxProbabilities } from '@shared/wasm/passes/softmax';
import { CALIBRATED, calibrationP, RANKED_DRAWS } from '../mcmc/calibration';
import { inlineHost } from '../support';

const ROWS = 16;
const WIDTH = 3;
const PRIORS = { priorScale: 1.5, interceptScale: 0.7 };
const { poll } = inlineHost;

function simulate(random, outcomes) {
  const vectors = outcomes === 2 ? 1 : outcomes;
  const matrix = createMatrix(ROWS, WIDTH - 1);
  const first = Array.from({ length: ROWS }, () => random.normal());
  writeColumn(matrix, 0, first);
  writeColumn(
    matrix,
    1,
    first.map((value) => 0.8 * value + 0.6 * random.normal()),
  );
  const weights = Float64Array.from(
    { length: vectors * WIDTH },
    (_, i) => random.normal() * (i % WIDTH === 0 ? PRIORS.interceptScale : PRIORS.priorScale),
  );
  const places = [...Array(outcomes).keys()];
  const probabilities = softmaxProbabilities({ matrix, outcomes, vectors }, weights, places, outcomes, poll);
  const labels = Int32Array.from({ length: ROWS }, (_, row) => {
    let rest = random.uniform();
    return places.findIndex((k) => (rest -= probabilities[row * outcomes + k]) < 0);
  });
  // A choice that depends on the data alone leaves every posterior as it is.
  if (new Set(labels).size < outcomes) return simulate(random, outcomes);
  const classMean = (j) => places.reduce((sum, k) => sum + weights[k * WIDTH + j], 0) / outcomes;
  const truth = vectors === 1 ? weights : weights.map((weight, i) => weight - classMean(i % WIDTH));
  return { rows: { matrix, labels, outcomes, vectors }, truth };
}

function calibrate(outcomes, priors) {
  const settings = resolveSettings(bayesLogistic.settings, {
    ...priors,
    chains: 1,
    warmup: 60,
    draws: 5 * RANKED_DRAWS,
  });
  return calibrationP(300, async (random, index) => {
    const { rows, truth } = simulate(random, outcomes);
    const terms = ['x', 'y'].map((name) => ({ name, feature: name, kind: 'number', center: 0, scale: 1 }));
    const data = { ...rows, terms, classes: ['a', 'b', 'c'].slice(0, outcomes), positive: 0 };
    const context = createContext({ final: true, path: [index] }, inlineHost);
    const { draws } = (await bayesLogistic.fit(data, settings, context)).parameters.run;
    // The weights' ranks alone would pass a sampler that ignored the data; the likelihood's would not.
    const likelihood = createLikelihood(rows, poll);
    const fitOf = (weights) => likelihood(weights, new Float64Array(truth.length));
    const thinned = thinnedDraws(draws, RANKED_DRAWS);
    const fits = Array.from({ length: RANKED_DRAWS }, (_, d) =>
      fitOf(thinned.subarray(d * truth.length, (d + 1) * truth.length)),
    );
    return [
      ...Array.from(truth, (value, p) => ({ truth: value, draws: parameterDraws(draws, p) })),
      { truth: fitOf(truth), draws: fits },
    ];
  });
}

it.each([2, 3])('is calibrated for %i classes', { timeout: 60_000 }, async (outcomes) => {
  expect(await calibrate(outcomes, PRIORS)).toBeGreaterThan(CALIBRATED);
});

it.each([2, 3])(
  'fails calibration for %i classes when the density has the wrong prior',
  { timeout: 60_000 },
  async (outcomes) => {
    expect(await calibrate(outcomes, { ...PRIORS, priorScale: PRIORS.priorScale / 1.5 })).toBeLessThan(
      CALIBRATED,
    );
  },
);
