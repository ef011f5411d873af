import { range } from 'd3-array';
import { runChain, type ChainPlan } from '../../mcmc/chains';
import { conditionalTarget } from '../../mcmc/conditional';
import { factorCurvature, type Laplace } from '../../mcmc/laplace';
import { NutsChain } from '../../mcmc/nuts-chain';
import { evenlySpread } from '../../numerics/arrays/positions';
import { weightCount, type LabelledRows } from '../../wasm/passes/linear-scores';
import type { FitContext, Subtask } from '../model';
import { contrastsFor } from './contrasts';
import { groupedTarget, type GroupSummaries } from './grouped-target';
import type { Grouping } from './grouping';
import { priorPrecisions } from './priors';
import { createRareSweep, type RareTerm } from './rare-terms';
import type { BayesLogisticSettings } from './settings';
import { posteriorTarget } from './target';

interface ChainInput {
  plan: ChainPlan;
  rows: LabelledRows;
  settings: BayesLogisticSettings;
  laplace: Laplace;
  /** None where there are groups. */
  rare: RareTerm[];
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

interface Sampler {
  chain: NutsChain;
  /** Follows each of the chain's iterations, and writes the parameters that it ended at. */
  finish: (draw: Float64Array, iteration: number) => void;
  groupedDraws: GroupedDraw[];
}

/** NUTS, in turn with a sweep over the weights of any rare terms. */
function plainSampler({ plan, rows, settings, laplace, rare }: ChainInput, context: FitContext): Sampler {
  const { random, poll } = context;
  const options = { warmup: plan.warmup, targetAcceptance: settings.targetAcceptance, random, poll };
  const target = posteriorTarget(rows, settings, poll);
  const { toWeights } = contrastsFor(rows);
  if (rare.length === 0) {
    const chain = new NutsChain(target, laplace, options);
    return { chain, finish: (draw) => toWeights(chain.point, draw), groupedDraws: [] };
  }

  const width = rows.matrix.columns + 1;
  const free = range(target.size).filter((at) => rare.every(({ column }) => column + 1 !== at % width));
  const point = laplace.mode.slice();
  const rest = conditionalTarget(target, point, free);
  const mode = Float64Array.from(free, (at) => point[at]);
  const factor = factorCurvature(rest.curvature(mode), free.length, poll);
  const chain = new NutsChain(rest, { mode, factor }, options);
  const sweep = createRareSweep(rows, rare, priorPrecisions(rows.matrix, settings, poll), context);
  const finish = (draw: Float64Array): void => {
    free.forEach((at, i) => (point[at] = chain.point[i]));
    sweep(point);
    toWeights(point, draw);
    free.forEach((at, i) => (chain.point[i] = point[at]));
    chain.resume();
  };
  return { chain, finish, groupedDraws: [] };
}

function groupedSampler(
  { plan, rows, settings, laplace }: ChainInput,
  { grouping, summaries, keep }: NonNullable<ChainInput['grouped']>,
  { random, poll }: FitContext,
): Sampler {
  const target = groupedTarget(rows, grouping, summaries, settings, poll);
  // The posterior narrows as the groups' spread falls, which takes smaller steps.
  const targetAcceptance = 1 - (1 - settings.targetAcceptance) / 4;
  const chain = new NutsChain(target, laplace, { warmup: plan.warmup, targetAcceptance, random, poll });
  const groupedDraws: GroupedDraw[] = [];
  const wanted = new Set(evenlySpread(plan.draws, keep));
  const gradient = new Float64Array(target.size);
  const { contrasts, weights, intercepts } = target.last;
  const finish: Sampler['finish'] = (draw, iteration) => {
    if (iteration < plan.warmup) return;
    target.density(chain.point, gradient);
    draw.set(weights);
    draw[weights.length] = Math.abs(chain.point[contrasts.length]);
    if (wanted.has(iteration - plan.warmup))
      groupedDraws.push({ weights: weights.slice(), intercepts: new Float32Array(intercepts) });
  };
  return { chain, finish, groupedDraws };
}

export const chainSubtask: Subtask<ChainInput, ChainOutput> = {
  name: 'bayes-logistic-chain',
  run(input, context) {
    const { plan, rows, grouped } = input;
    const { chain, finish, groupedDraws } = grouped
      ? groupedSampler(input, grouped, context)
      : plainSampler(input, context);
    const advance = (iteration: number, draw: Float64Array): number => {
      const logDensity = chain.advance(iteration);
      finish(draw, iteration);
      return logDensity;
    };
    const parameters = weightCount(rows) + (grouped ? 1 : 0);
    const kept = runChain(plan, { parameters, traceTitle: 'Log posterior density', advance }, context);
    return { kept, groupedDraws, ...chain.troubles };
  },
};
