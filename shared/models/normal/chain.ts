import { joinChains, runChain, type ChainPlan } from '../../mcmc/chains';
import type { Draws } from '../../mcmc/types';
import { evenlySpread } from '../../numerics/arrays/positions';
import type { FitContext } from '../model';
import type { Prior } from './prior';
import { createReporter } from './reported';
import type { Space } from './space';
import { stateLength, type Shape, type State, type States } from './state';

/** What both models keep of a fit. */
export interface NormalFit {
  space: Space;
  /** Evenly thinned draws. */
  states: States;
  /** Every draw, of a final fit only. */
  draws: Draws | null;
}

export interface ChainInput {
  plan: ChainPlan;
  space: Space;
  prior: Prior;
  /** The parameters to report; none in a fold. */
  names: string[];
  /** How many of the chain's states to keep. */
  keep: number;
}

export interface ChainOutput {
  reported: Float64Array;
  states: Float64Array;
}

export interface Sampler {
  state: State;
  sweep: (iteration: number) => void;
  /** Writes the model's own parameters, which come last among the names. */
  reportOwn: (draw: Float64Array) => void;
}

const KEPT_STATES = { least: 100, fold: 250, final: 2000 };
const KEPT_VALUES = 4_000_000;

/** Over all chains. */
export function statesKept(shape: Shape, final: boolean): number {
  const fitting = Math.max(KEPT_STATES.least, Math.floor(KEPT_VALUES / stateLength(shape)));
  return Math.min(fitting, final ? KEPT_STATES.final : KEPT_STATES.fold);
}

export function runSampler(input: ChainInput, sampler: Sampler, context: FitContext): ChainOutput {
  const { plan, names } = input;
  const { state, sweep, reportOwn } = sampler;
  const report = createReporter(input.space);
  const keptAt = evenlySpread(plan.draws, input.keep);
  const states = new Float64Array(keptAt.length * state.all.length);
  let kept = 0;
  const advance = (iteration: number, draw: Float64Array): number => {
    sweep(iteration);
    if (kept < keptAt.length && iteration - plan.warmup === keptAt[kept])
      states.set(state.all, kept++ * state.all.length);
    if (names.length === 0) return 0;
    report(state, draw);
    reportOwn(draw);
    return draw[0];
  };
  const kernel = { parameters: names.length, traceTitle: names.at(0) ?? '', advance };
  return { reported: runChain(plan, kernel, context), states };
}

export function joinOutputs(space: Space, groups: number, names: string[], chains: ChainOutput[]): NormalFit {
  const values = new Float64Array(chains.length * chains[0].states.length);
  chains.forEach(({ states }, chain) => values.set(states, chain * states.length));
  const reported = chains.map((chain) => chain.reported);
  return {
    space,
    states: { groups, size: space.names.length, values },
    draws: names.length > 0 ? joinChains(names, reported) : null,
  };
}
