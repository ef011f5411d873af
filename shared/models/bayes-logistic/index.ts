import { sum } from 'd3-array';
import { quote } from '../../core/format';
import { Problem } from '../../core/problem';
import { joinChains, planChains, thinnedDraws } from '../../mcmc/chains';
import { laplaceApproximation } from '../../mcmc/laplace';
import { runFor } from '../../mcmc/settings';
import { designMatrix } from '../../preprocess/design/encoding';
import { isBinary, outcomeRows, weightNames, type OutcomeRows } from '../linear/linear-model';
import type { ModelKind, TrainingData } from '../model';
import { storedSampledLinear } from '../stored';
import { chainSubtask } from './chain';
import { describeBayesLogistic } from './describe';
import { estimateCost } from './estimate';
import { predictDraw, PREDICTION_DRAWS, predictMean, type SampledModel } from './predict';
import { SETTINGS, type BayesLogisticSettings } from './settings';
import { posteriorTarget } from './target';

function parameterNames(rows: OutcomeRows, { terms, classes }: TrainingData): string[] {
  const names = weightNames(terms);
  if (isBinary(rows)) return names;
  return rows.outcomeClasses.flatMap((index) => names.map((name) => `${name}[${classes[index]}]`));
}

export const bayesLogistic: ModelKind<BayesLogisticSettings, SampledModel> = {
  id: 'bayes-logistic',
  version: 2,
  input: designMatrix,
  stored: storedSampledLinear,
  label: 'Bayesian logistic',
  summary: 'Logistic regression with a prior on its weights, whose predictions allow for their uncertainty.',
  settings: SETTINGS,
  subtasks: [chainSubtask],
  method: ({ priorScale, interceptScale }) =>
    `Logistic regression with normal priors of mean 0: of sd ${priorScale} on the standardised slopes and ${interceptScale} on the intercepts. It is sampled by NUTS, with a shorter run in each fold, and probabilities are averaged over the draws.`,

  estimate: estimateCost,

  async fit(data, settings, { final, poll, map }) {
    const rows = outcomeRows(data);
    const { outcomeClasses, vectors } = rows;
    const names = parameterNames(rows, data);
    const shape = { classCount: data.classes.length, outcomeClasses, vectors };
    if (rows.outcomes === 1) {
      const message = `Every training row is of the class ${quote(data.classes[outcomeClasses[0]])}, so there is nothing to sample. Choose another validation plan.`;
      if (final) throw new Problem('one-class', message);
      return { parameters: { ...shape, thinned: new Float64Array(names.length), run: null }, warnings: [] };
    }

    const laplace = laplaceApproximation(posteriorTarget(rows, settings, poll), poll);
    const inputs = planChains(runFor(settings, final)).map((plan) => ({ plan, rows, settings, laplace }));
    const chains = await map(chainSubtask, inputs);
    const draws = joinChains(
      names,
      chains.map(({ kept }) => kept),
    );
    const divergences = sum(chains, (chain) => chain.divergences);
    const run = final ? { draws, divergences, cutShort: sum(chains, (chain) => chain.cutShort) } : null;
    return { parameters: { ...shape, thinned: thinnedDraws(draws, PREDICTION_DRAWS), run }, warnings: [] };
  },

  describe: describeBayesLogistic,
  predict: predictMean,
  predictDraw,
};
