import { planChains } from '../../mcmc/chains';
import { runFor, SAMPLER_SETTINGS } from '../../mcmc/settings';
import { designMatrix } from '../../preprocess/design/encoding';
import { joinOutputs, statesKept, type NormalFit } from '../normal/chain';
import { normalCost } from '../normal/cost';
import { describeNormal, type Particulars } from '../normal/describe';
import { withGapFactors } from '../normal/gap-factors';
import { describePriors } from '../normal/method';
import { predictingDraws, scorerAt, thinnedScorers } from '../normal/prediction';
import { priorFor } from '../normal/prior';
import { reportedNames } from '../normal/reported';
import { checkedSize, INPUTS, PRIOR_WIDTH, PRIORS, type NormalSettings } from '../normal/settings';
import { learnSpace, numberColumns, whitenedRows, type Space } from '../normal/space';
import { stateAt } from '../normal/state';
import { tallyClasses } from '../normal/tally';
import { storedNormal } from '../stored';
import { hierarchicalChain } from './chain';
import { classProbabilities, predictingWork } from './predict';

function parameterNames(space: Space, classes: string[], { priors }: NormalSettings): string[] {
  const centers = space.shares ? ['centre'] : space.names.map((name) => `centre[${name}]`);
  return [...reportedNames(space, classes), ...(priors === 'scaled' ? [...centers, 'tau'] : [])];
}

export const hierarchical = withGapFactors<NormalSettings, NormalFit>({
  id: 'hierarchical',
  version: 2,
  input: designMatrix,
  numbersOnly: true,
  stored: storedNormal,
  label: 'Bayesian hierarchical',
  summary:
    'Describes each class as a normal distribution, and lets small classes borrow strength from the rest.',
  settings: { inputs: INPUTS, priors: PRIORS, priorWidth: PRIOR_WIDTH, ...SAMPLER_SETTINGS },
  subtasks: [hierarchicalChain],

  method: (settings) => {
    const means = `class means ~ Normal(m, τ²I), with m ~ Normal(0, I) and τ ~ half-Normal(${settings.priorWidth})`;
    return `A normal distribution for each class with one shared covariance, sampled by Gibbs with a shorter run in each fold; rows are classified by Bayes' rule on the posterior predictive densities. ${describePriors(settings, means)}`;
  },

  estimate({ rows, numberTerms, classes }, settings) {
    const shape = { groups: classes, size: checkedSize(numberTerms, settings) };
    return normalCost(rows, shape, settings, {
      search: 0,
      rowPass: 0,
      sweeps: 1,
      predicting: predictingWork(shape),
    });
  },

  async fit(data, settings, { final, poll, map }) {
    const space = learnSpace(data, numberColumns(data.terms), settings, poll);
    const shape = { groups: data.classes.length, size: space.names.length };
    const tally = tallyClasses(whitenedRows(space, data.matrix), data.labels, shape.groups, poll);
    const run = runFor(settings, final);
    const names = final ? parameterNames(space, data.classes, settings) : [];
    const keep = Math.ceil(statesKept(shape, final) / run.chains);
    const prior = priorFor(space, shape.groups, settings);
    const inputs = planChains(run).map((plan) => ({ plan, space, prior, names, keep, tally }));
    return {
      parameters: joinOutputs(space, shape.groups, names, await map(hierarchicalChain, inputs)),
      warnings: [],
    };
  },

  describe(fit, data, settings, context) {
    const { classes, labels } = data;
    const logShares = stateAt(fit.states, 0).weights.map(Math.log);
    const own: Particulars = {
      groups: classes,
      holdings: null,
      criteria: {
        outcomeKey: `${settings.inputs}-given-class`,
        rivals: [],
      },
      groupTerm: (scores, from, row) => scores[from + labels[row]] - logShares[labels[row]],
    };
    return describeNormal(fit, data, settings, own, context);
  },

  predict({ space, states }, { matrix }, poll) {
    const scorers = thinnedScorers(states, predictingDraws(states, predictingWork(states), poll), poll);
    return classProbabilities(space, scorers, matrix, poll);
  },

  predictDraw: ({ space, states }, position, { matrix }, poll) =>
    classProbabilities(space, [scorerAt(states, position)], matrix, poll),
});
