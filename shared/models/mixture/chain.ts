import { normaliseRows } from '../../numerics/algebra/vectors';
import type { Random } from '../../numerics/random/random';
import { clamp } from '../../numerics/scalars/clamp';
import type { DesignMatrix } from '../../wasm/matrix/design-matrix';
import type { FitContext, Subtask } from '../model';
import { runSampler, type ChainInput, type ChainOutput } from '../normal/chain';
import { Conditionals } from '../normal/conditionals';
import { copyState, createState, type Shape, type State } from '../normal/state';
import { createTally } from '../normal/tally';
import { createAllocate } from './allocate';
import { IndependenceProposal } from './independence-proposal';
import { createHop, createRelocation, type Jump } from './jumps';
import { createLogPrior } from './log-prior';
import { createOrderedMeans } from './ordered-means';
import { createRelabel, type Relabel } from './relabel';
import { allocationWork } from './search';

export interface MixtureInput extends ChainInput {
  /** The whitened rows, and their sum of y y'. */
  matrix: DesignMatrix;
  squares: Float64Array;
  start: State;
  /** The mode whose labels every chain takes. */
  pivot: State;
  /** Other modes, under those labels. */
  rivals: State[];
  /** For each draw after the warm-up. */
  sweeps: number;
}

export interface MixtureOutput extends ChainOutput {
  /** How many draws had a component without a row. */
  emptied: number;
}

const MOST_SWEEPS = 8;
/** The multiplications that a draw may take for the sake of more sweeps. */
const DRAW_WORK = 1_000_000;

/** Chains pass slowly between rival modes, so where sweeps are cheap a draw takes many. */
export function sweepsAmongModes(rows: number, shape: Shape): number {
  if (shape.size === 1) return 1;
  const sweep = rows * allocationWork(shape) + shape.groups * shape.size ** 3;
  return clamp(Math.floor(DRAW_WORK / sweep), 1, MOST_SWEEPS);
}

/** The jumps that sweeps take in turn. */
function chooseJumps(
  { pivot, rivals }: MixtureInput,
  independence: IndependenceProposal | null,
  relabel: Relabel,
  random: Random,
): Jump[] {
  if (pivot.size > 1) return rivals.length > 0 ? [createHop([pivot, ...rivals], relabel, random)] : [];
  const relocation = createRelocation(random);
  if (!independence) return [relocation];
  const afresh: Jump = (current, proposal) => independence.propose(current, proposal);
  return [afresh, afresh, relocation];
}

function runMixtureChain(input: MixtureInput, context: FitContext): MixtureOutput {
  const { plan, prior, matrix, squares } = input;
  const { random, poll } = context;
  const state = copyState(input.start);
  const { groups, size, weights } = state;
  const allocate = createAllocate(matrix, state, random, poll);
  const conditionals = new Conditionals(size, random);
  const drawOrderedMeans = createOrderedMeans(prior, state, random);
  const relabel = createRelabel(input.pivot);
  const independence = IndependenceProposal.suits(state, plan.warmup)
    ? new IndependenceProposal(state, plan.warmup, random)
    : null;
  const jumps = chooseJumps(input, independence, relabel, random);
  const logPrior = createLogPrior(prior, size);
  const proposal = createState(state);
  const [ownTally, proposedTally] = [0, 1].map(() => createTally(state, squares));
  const origin = new Float64Array(size);
  let emptied = 0;

  /** Returns whether a component was left without a row. */
  function sweepOnce(iteration: number): boolean {
    const logLikelihood = allocate(state, ownTally);
    let tally = ownTally;
    const logRatio = jumps.length > 0 ? jumps[iteration % jumps.length](state, proposal) : -Infinity;
    if (logRatio > -Infinity) {
      const gain = allocate(proposal, proposedTally) + logPrior(proposal) - logLikelihood - logPrior(state);
      if (Math.log(random.uniform()) < logRatio + gain) {
        state.all.set(proposal.all);
        tally = proposedTally;
      }
    }
    const { counts, sums } = tally;

    for (let k = 0; k < groups; k++) weights[k] = random.gamma(1 + counts[k]);
    normaliseRows(weights, groups);
    conditionals.drawCovariance(tally, prior, state);
    if (prior.fixed) drawOrderedMeans(tally);
    else {
      for (let k = 0; k < groups; k++) {
        poll();
        conditionals.drawMean(counts[k], sums, origin, prior.width, state.means, k * size);
      }
      relabel(state);
    }
    independence?.learn(state, iteration);
    return counts.includes(0);
  }

  function sweep(iteration: number): void {
    const kept = iteration >= plan.warmup;
    for (let more = kept ? input.sweeps - 1 : 0; more > 0; more--) sweepOnce(iteration);
    if (sweepOnce(iteration) && kept) emptied++;
  }

  function reportOwn(draw: Float64Array): void {
    if (groups > 1) draw.set(weights, draw.length - groups);
  }

  const output = runSampler(input, { state, sweep, reportOwn }, context);
  return { ...output, emptied };
}

export const mixtureChain: Subtask<MixtureInput, MixtureOutput> = {
  name: 'mixture-chain',
  run: runMixtureChain,
};
