import { runChain, type ChainPlan } from '../../mcmc/chains';
import type { Laplace, Target } from '../../mcmc/laplace';
import { NutsChain } from '../../mcmc/nuts-chain';
import { evenlySpread } from '../../numerics/arrays/positions';
import { weightCount, type LabelledRows } from '../../wasm/passes/linear-scores';
import type { Subtask } from '../model';
import { contrastsFor } from './contrasts';
import { groupedTarget, type GroupSummaries } from './grouped-target';
import type { Grouping } from './grouping';
import type { BayesLogisticSettings } from './settings';
import { posteriorTarget } from './target';

interface ChainInput {
  plan: ChainPlan;
  rows: LabelledRows;
  settings: BayesLogisticSettings;
  laplace: Laplace;
  /** `keep` is how many draws of the groups' intercepts to hand back. */
  grouped: { grouping: Grouping; summaries: GroupSummaries; keep: number } | null;
}

/** One draw, with the groups' own intercepts. */
export interface GroupedDraw {
  weights: Float64Array;
  /** Groups by vectors. */
  intercepts: Float32Array;
}

interface ChainOutput {
  /** Weights on the standardised terms and then any spread of groups, as `runChain` lays them out. */
  kept: Float64Array;
  groupedDraws: GroupedDraw[];
  divergences: number;
  cutShort: number;
}

interface Sampled {
  target: Target;
  /** Writes the parameters at a point, which the chain reached in that iteration. */
  report: (point: Float64Array, draw: Float64Array, iteration: number) => void;
  groupedDraws: GroupedDraw[];
}

function sampledFor({ plan, rows, settings, grouped }: ChainInput, poll: () => void): Sampled {
  const groupedDraws: GroupedDraw[] = [];
  if (!grouped)
    return {
      target: posteriorTarget(rows, settings, poll),
      report: contrastsFor(rows).toWeights,
      groupedDraws,
    };
  const target = groupedTarget(rows, grouped.grouping, grouped.summaries, settings, poll);
  const wanted = new Set(evenlySpread(plan.draws, grouped.keep));
  const gradient = new Float64Array(target.size);
  const { contrasts, weights, intercepts } = target.last;
  const report: Sampled['report'] = (point, draw, iteration) => {
    if (iteration < plan.warmup) return;
    target.density(point, gradient);
    draw.set(weights);
    draw[weights.length] = Math.abs(point[contrasts.length]);
    if (wanted.has(iteration - plan.warmup))
      groupedDraws.push({ weights: weights.slice(), intercepts: new Float32Array(intercepts) });
  };
  return { target, report, groupedDraws };
}

export const chainSubtask: Subtask<ChainInput, ChainOutput> = {
  name: 'bayes-logistic-chain',
  run(input, context) {
    const { plan, rows, settings, laplace, grouped } = input;
    const { random, poll } = context;
    const { target, report, groupedDraws } = sampledFor(input, poll);
    // The posterior narrows as the groups' spread falls, which takes smaller steps.
    const targetAcceptance = grouped ? 1 - (1 - settings.targetAcceptance) / 4 : settings.targetAcceptance;
    const chain = new NutsChain(target, laplace, { warmup: plan.warmup, targetAcceptance, random, poll });
    const advance = (iteration: number, draw: Float64Array): number => {
      const logDensity = chain.advance(iteration);
      report(chain.point, draw, iteration);
      return logDensity;
    };
    const parameters = weightCount(rows) + (grouped ? 1 : 0);
    const kept = runChain(plan, { parameters, traceTitle: 'Log posterior density', advance }, context);
    return { kept, groupedDraws, ...chain.troubles };
  },
};
