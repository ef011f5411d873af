import type { Progress } from '../core/progress';
import { evenlySpread } from '../numerics/arrays/positions';
import { sharedFloat64 } from '../numerics/arrays/shared-arrays';
import type { SamplerSettings } from './settings';
import type { Draws } from './types';

/** One chain's share of a run; part of its subtask's input. */
export interface ChainPlan {
  /** Counted from 0. */
  chain: number;
  warmup: number;
  draws: number;
}

export interface ChainKernel {
  parameters: number;
  /** Names the quantity that `advance` returns, for the live trace's axis. */
  traceTitle: string;
  /** Makes one iteration, counted from the start of the warm-up, and writes where it ended into `draw`. */
  advance: (iteration: number, draw: Float64Array) => number;
}

const LIVE_POINTS = 300;

export function chainName(chain: number): string {
  return `Chain ${chain + 1}`;
}

export function planChains({ chains, warmup, draws }: SamplerSettings): ChainPlan[] {
  return Array.from({ length: chains }, (_, chain) => ({ chain, warmup, draws }));
}

/** Runs a chain, with progress and a live trace. Draw `d` of parameter `p` is at `p * draws + d`. */
export function runChain(
  { chain, warmup, draws }: ChainPlan,
  { parameters, traceTitle, advance }: ChainKernel,
  { progress }: { progress: Progress },
): Float64Array {
  const iterations = warmup + draws;
  const stride = Math.ceil(iterations / LIVE_POINTS);
  const kept = new Float64Array(parameters * draws);
  const draw = new Float64Array(parameters);
  const x: number[] = [];
  const y: number[] = [];
  const live = () => ({
    xTitle: 'Draw (warm-up below 0)',
    yTitle: traceTitle,
    curves: [{ name: chainName(chain), x: [...x], y: [...y] }],
  });
  for (let iteration = 0; iteration < iterations; iteration++) {
    const traced = advance(iteration, draw);
    const at = iteration - warmup;
    if (at >= 0) for (let p = 0; p < parameters; p++) kept[p * draws + at] = draw[p];
    if (iteration % stride === 0 && Number.isFinite(traced)) {
      x.push(at);
      y.push(traced);
    }
    progress((iteration + 1) / iterations, live);
  }
  return kept;
}

/** Joins what `runChain` gave for each chain. */
export function joinChains(names: string[], chains: Float64Array[]): Draws {
  const length = chains[0].length / names.length;
  const values = sharedFloat64(names.length * chains.length * length);
  chains.forEach((kept, c) => {
    for (let p = 0; p < names.length; p++) {
      values.set(kept.subarray(p * length, (p + 1) * length), (p * chains.length + c) * length);
    }
  });
  return { names, chains: chains.length, length, values };
}

/** A view of one parameter's draws, chain after chain. */
export function parameterDraws({ chains, length, values }: Draws, parameter: number): Float64Array {
  return values.subarray(parameter * chains * length, (parameter + 1) * chains * length);
}

/** Views of each chain within one parameter's draws. */
export function byChain(values: Float64Array, chains: number): Float64Array[] {
  const length = values.length / chains;
  return Array.from({ length: chains }, (_, c) => values.subarray(c * length, (c + 1) * length));
}

/** At most `most` evenly thinned draws, draw after draw, each with all its parameters. */
export function thinnedDraws({ names, chains, length, values }: Draws, most: number): Float64Array {
  const total = chains * length;
  const picks = evenlySpread(total, most);
  const thinned = new Float64Array(picks.length * names.length);
  for (let p = 0; p < names.length; p++) {
    for (let i = 0; i < picks.length; i++) thinned[i * names.length + p] = values[p * total + picks[i]];
  }
  return thinned;
}
