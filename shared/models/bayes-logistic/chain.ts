import { runChain, type ChainPlan } from '../../mcmc/chains';
import type { Laplace } from '../../mcmc/laplace';
import { NutsChain } from '../../mcmc/nuts-chain';
import { weightCount, type LabelledRows } from '../../wasm/passes/linear-scores';
import type { Subtask } from '../model';
import { contrastsFor } from './contrasts';
import type { BayesLogisticSettings } from './settings';
import { posteriorTarget } from './target';

interface ChainInput {
  plan: ChainPlan;
  rows: LabelledRows;
  settings: BayesLogisticSettings;
  laplace: Laplace;
}

interface ChainOutput {
  /** Weights on the standardised terms, as `runChain` lays them out. */
  kept: Float64Array;
  divergences: number;
  cutShort: number;
}

export const chainSubtask: Subtask<ChainInput, ChainOutput> = {
  name: 'bayes-logistic-chain',
  run({ plan, rows, settings, laplace }, context) {
    const { random, poll } = context;
    const options = { warmup: plan.warmup, targetAcceptance: settings.targetAcceptance, random, poll };
    const chain = new NutsChain(posteriorTarget(rows, settings, poll), laplace, options);
    const { toWeights } = contrastsFor(rows);
    const advance = (iteration: number, draw: Float64Array): number => {
      const logDensity = chain.advance(iteration);
      toWeights(chain.point, draw);
      return logDensity;
    };
    const kernel = { parameters: weightCount(rows), traceTitle: 'Log posterior density', advance };
    return { kept: runChain(plan, kernel, context), ...chain.troubles };
  },
};
