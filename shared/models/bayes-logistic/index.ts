import { sum } from 'd3-array';
import { quote } from '../../core/format';
import { Problem } from '../../core/problem';
import { joinChains, planChains } from '../../mcmc/chains';
import { laplaceApproximation } from '../../mcmc/laplace';
import { runFor } from '../../mcmc/settings';
import { designMatrix } from '../../preprocess/design/encoding';
import { isBinary, outcomeRows, weightNames, type OutcomeRows } from '../linear/linear-model';
import type { ModelKind, TrainingData } from '../model';
import { GROUP_SPREAD } from '../parts';
import { storedSampledLinear } from '../stored';
import { chainSubtask } from './chain';
import { posteriorContributions } from './contributions';
import { describeBayesLogistic } from './describe';
import { estimateCost } from './estimate';
import { groupedStart } from './grouped-start';
import { groupingOf, interceptDrawsKept } from './grouping';
import { predictDraw, predictionDraws, predictMean, type SampledModel } from './predict';
import { findRareTerms } from './rare-terms';
import { FOLD_RUN, SETTINGS, type BayesLogisticSettings } from './settings';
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
  takesTerms: true,
  label: 'Bayesian logistic',
  summary: 'Logistic regression with a prior on its weights, whose predictions allow for their uncertainty.',
  settings: SETTINGS,
  subtasks: [chainSubtask],
  method: ({ priorScale, interceptScale, levelPrior, groupScale }) =>
    [
      `Logistic regression with normal priors of mean 0: of sd ${priorScale} on the standardised slopes${levelPrior === 'log-odds' ? ' and on the log-odds of each level,' : ''} and ${interceptScale} on the intercepts.`,
      ...(groupScale > 0
        ? [
            `Where rows are grouped, each group has a normal random intercept, whose sd has an exponential prior of mean ${groupScale}, and predictions are for a new group.`,
          ]
        : []),
      'It is sampled by NUTS, with a shorter run in each fold, and probabilities are averaged over the draws.',
    ].join(' '),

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

    const pooled = laplaceApproximation(posteriorTarget(rows, settings, poll), poll);
    const grouping = groupingOf(data.groups, settings);
    const start = grouping && groupedStart(rows, grouping, pooled.mode, settings, poll);
    const grouped = start && {
      grouping,
      summaries: start.summaries,
      keep: final ? Math.ceil(interceptDrawsKept(grouping.count * vectors) / settings.chains) : 0,
    };
    const rare = grouped ? [] : findRareTerms(rows, pooled.mode, poll);
    const common = { rows, settings, grouped, rare, laplace: start?.laplace ?? pooled };
    const chains = await map(
      chainSubtask,
      planChains(runFor(settings, final, FOLD_RUN)).map((plan) => ({ ...common, plan })),
    );
    const draws = joinChains(
      grouped ? [...names, GROUP_SPREAD] : names,
      chains.map(({ kept }) => kept),
    );
    const run = {
      draws,
      divergences: sum(chains, (chain) => chain.divergences),
      cutShort: sum(chains, (chain) => chain.cutShort),
      ...(grouped && { groupedDraws: chains.flatMap((chain) => chain.groupedDraws) }),
    };
    const parameters = { ...shape, ...predictionDraws(draws, names.length), run: final ? run : null };
    return { parameters, warnings: [] };
  },

  describe: describeBayesLogistic,
  contributions: posteriorContributions,
  predict: predictMean,
  predictDraw,
};
