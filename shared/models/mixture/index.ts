import { range, sum } from 'd3-array';
import { planChains } from '../../mcmc/chains';
import { runFor, SAMPLER_SETTINGS } from '../../mcmc/settings';
import { decay } from '../../numerics/scalars/decay';
import { designMatrix } from '../../preprocess/design/encoding';
import { releaseMatrix } from '../../wasm/matrix/design-matrix';
import { matrixOf } from '../../wasm/matrix/row-source';
import { crossProducts } from '../../wasm/passes/hessian';
import { UNVECTORISED } from '../cost';
import { joinOutputs, statesKept } from '../normal/chain';
import { normalCost } from '../normal/cost';
import { describeNormal, type Particulars } from '../normal/describe';
import { withGapFactors } from '../normal/gap-factors';
import { describePriors } from '../normal/method';
import { scorerAt } from '../normal/prediction';
import { priorFor } from '../normal/prior';
import { reportedNames } from '../normal/reported';
import { checkedSize, INPUTS, PRIOR_WIDTH, PRIORS } from '../normal/settings';
import { learnSpace, whitenedRows, type Space } from '../normal/space';
import { storedMixture } from '../stored';
import { mixtureChain, sweepsAmongModes } from './chain';
import { mixtureColumns } from './columns';
import {
  checkedComponents,
  COMPONENTS,
  emptyWarnings,
  rivalCounts,
  rivalModeNotes,
  type MixtureSettings,
} from './components';
import {
  attachClasses,
  classProbabilities,
  membershipsOf,
  predictingScorers,
  predictingWork,
  type MixtureFit,
} from './predict';
import { allocationWork, scatterRound, searchModes, searchPasses, searchRows } from './search';

function parameterNames(space: Space, components: number): string[] {
  const numbers = range(1, components + 1).map(String);
  // A lone component's weight is 1, and so no parameter.
  const weights = components > 1 ? numbers.map((number) => `weight[${number}]`) : [];
  return [...reportedNames(space, numbers), ...weights];
}

export const mixture = withGapFactors<MixtureSettings, MixtureFit>({
  id: 'mixture',
  version: 2,
  input: designMatrix,
  numbersOnly: true,
  stored: storedMixture,
  label: 'Bayesian mixture',
  summary:
    'Finds normal groups in the features without seeing the classes, then asks which classes each holds.',
  settings: {
    inputs: INPUTS,
    priors: PRIORS,
    components: COMPONENTS,
    priorWidth: PRIOR_WIDTH,
    ...SAMPLER_SETTINGS,
  },
  subtasks: [mixtureChain],

  method: (settings) => {
    const priors = describePriors(settings, `the means ~ Normal(0, ${settings.priorWidth}²I)`);
    const order = settings.priors === 'fixed' ? ' Each mean is truncated below at the one before.' : '';
    return `A mixture of normal components with one shared covariance and Dirichlet(1, …, 1) weights, sampled by Gibbs without the classes, with a shorter run in each fold; the components are then matched to the classes of the training rows. ${priors}${order}`;
  },

  estimate({ rows, numberTerms, classes }, settings) {
    const shape = {
      size: checkedSize(numberTerms, settings),
      groups: checkedComponents(rows, classes, settings),
    };
    const allocating = allocationWork(shape) / UNVECTORISED;
    return normalCost(rows, shape, settings, {
      search: 2 * searchPasses(rows, shape) * Math.min(rows, searchRows(shape)) * allocating,
      // Most sweeps weigh a jump, which takes a second pass.
      rowPass: 1.5 * rows * allocating,
      // Whether there are rival modes is not known yet.
      sweeps: (1 + sweepsAmongModes(rows, shape)) / 2,
      predicting: predictingWork(shape),
    });
  },

  async fit(data, settings, context) {
    const { final, random, poll } = context;
    const groups = checkedComponents(data.matrix.rows, data.classes.length, settings);
    const space = learnSpace(data, mixtureColumns(data, settings, poll), settings, poll);
    const prior = priorFor(space, groups, settings);
    const matrix = matrixOf(whitenedRows(space, data.matrix), poll);
    const squares = crossProducts(matrix, poll);
    const search = searchModes(matrix, squares, space, prior, context);
    const run = runFor(settings, final);
    const names = final ? parameterNames(space, groups) : [];
    const keep = Math.ceil(statesKept(search.best, final) / run.chains);
    const common = {
      space,
      prior,
      names,
      keep,
      matrix,
      squares,
      sweeps: final && search.rivals.length > 0 ? sweepsAmongModes(matrix.rows, search.best) : 1,
      pivot: search.best,
      rivals: search.rivals.map(({ state }) => state),
    };
    const chains = await context.map(
      mixtureChain,
      planChains(run).map((plan) => ({
        ...common,
        plan,
        start: scatterRound(search.best, matrix.rows, prior, random),
      })),
    );
    releaseMatrix(matrix);
    const oneToOne = prior.fixed && groups === data.classes.length;
    const emptyShare = sum(chains, ({ emptied }) => emptied) / (run.chains * run.draws);
    return {
      parameters: attachClasses(joinOutputs(space, groups, names, chains), data, oneToOne, poll),
      warnings: final ? [...emptyWarnings(emptyShare, groups), ...rivalModeNotes(search)] : [],
    };
  },

  describe(fit, data, settings, context) {
    const { groups } = fit.states;

    const own: Particulars = {
      groups: range(1, groups + 1).map((number) => `Component ${number}`),
      holdings: fit.holdings,
      criteria: {
        outcomeKey: `${settings.inputs}-alone`,
        rivals: rivalCounts(groups, data.matrix.rows),
      },
      groupTerm(scores, from) {
        let highest = -Infinity;
        for (let at = from; at < from + groups; at++) if (scores[at] > highest) highest = scores[at];
        let total = 0;
        for (let at = from; at < from + groups; at++) total += decay(highest - scores[at]);
        return highest + Math.log(total);
      },
    };
    return describeNormal(fit, data, settings, own, context);
  },

  predict: (fit, { matrix }, poll) =>
    classProbabilities(fit, predictingScorers(fit.states, poll), matrix, poll),
  predictDraw: (fit, position, { matrix }, poll) =>
    classProbabilities(fit, [scorerAt(fit.states, position)], matrix, poll),
  memberships: membershipsOf,
});
