import { cheapestAssignment } from '../../numerics/optimize/assignment';
import { clamp } from '../../numerics/scalars/clamp';
import { type DesignMatrix, releaseMatrix, selectRows } from '../../wasm/matrix/design-matrix';
import { sampleRows } from '../../numerics/random/draw-positions';
import { crossProducts } from '../../wasm/passes/hessian';
import type { Random } from '../../numerics/random/random';
import { factorInPlace, rowTimes } from '../../numerics/algebra/triangular';
import { dot } from '../../numerics/algebra/vectors';
import type { FitContext } from '../model';
import type { Prior } from '../normal/prior';
import { Scorer } from '../normal/scorer';
import type { Space } from '../normal/space';
import { copyState, createState, type Shape, type State } from '../normal/state';
import { createTally, ROWS_BETWEEN_POLLS, scatterAbout, type Tally } from '../normal/tally';
import { createAllocate } from './allocate';
import { createLogPrior } from './log-prior';
import { startingPartitions, tallyPartition } from './partitions';
import { pointsOf } from './points';
import { createRelabel, sortComponents } from './relabel';

/** A small table has the most modes, and can afford the most starts. */
const STARTS = { fewest: 48, most: 240 };
/** Starts times the multiplications in a pass. */
const STARTS_WORK = 6_000_000;
const FIRST_ROUNDS = 10;
/** The most promising starts that differ from each other are climbed to the top. */
const FINALISTS = 8;
const MOST_MODES = 4;
const LAST_ROUNDS = 150;
/** A pass over all rows is dear, and a finalist starts near its top. */
const WHOLE_ROUNDS = 20;
const SETTLED = 1e-3;
/** Two modes differ when they group this share of the rows differently. */
const DIFFERENT = 0.04;
/** A mode further below the best than this holds too little of the posterior to matter. */
const RIVAL_GAP = 10;
/** In standard errors: wide enough that chains which agree have forgotten their starts. */
const START_SPREAD = 2;

interface Mode {
  state: State;
  logPosterior: number;
  groupOf: Int32Array;
}

export interface Modes {
  best: State;
  /** Next best first: how far each one's log posterior is below, and the share of rows that it groups otherwise. */
  rivals: { state: State; gap: number; moved: number }[];
}

export function searchRows({ groups, size }: Shape): number {
  return Math.max(2000, 20 * (groups + size));
}

/** The multiplications in sharing one row among the components. */
export function allocationWork({ groups, size }: Shape): number {
  return groups * (size + 20);
}

function startCount(rows: number, shape: Shape): number {
  if (shape.size === 1 || shape.groups === 1) return STARTS.fewest;
  const afforded = Math.floor(STARTS_WORK / (rows * allocationWork(shape)));
  return clamp(afforded, STARTS.fewest, STARTS.most);
}

/** About how many passes over its rows a search makes. */
export function searchPasses(rows: number, shape: Shape): number {
  return startCount(rows, shape) * (FIRST_ROUNDS + 15) + (FINALISTS * LAST_ROUNDS) / 3;
}

/** The M step. For the means' prior it takes the covariance as spherical, which is near enough for a start. */
function maximise(tally: Tally, rows: number, prior: Prior, state: State): void {
  const { groups, size, means, root, weights } = state;
  const priorRows = dot(root, root) / size / prior.width ** 2;
  for (let k = 0; k < groups; k++) {
    weights[k] = (tally.counts[k] + 1) / (rows + groups);
    for (let at = k * size; at < (k + 1) * size; at++)
      means[at] = (tally.sums[at] + priorRows * prior.centers[k]) / (tally.counts[k] + priorRows);
  }
  scatterAbout(tally, means, prior.scatter, root);
  factorInPlace(root, size, prior.scatter);
  const shrink = Math.sqrt(rows + prior.freedom + size + 1);
  for (let at = 0; at < root.length; at++) root[at] /= shrink;
}

function shareMoved(a: Mode, b: Mode): number {
  const { groups } = a.state;
  const costs = new Float64Array(groups * groups);
  a.groupOf.forEach((group, row) => costs[group * groups + b.groupOf[row]]--);
  const stayed = cheapestAssignment(costs, groups).reduce((sum, to, k) => sum - costs[k * groups + to], 0);
  return 1 - stayed / a.groupOf.length;
}

/** Best first. Heights are rounded so that a tie goes to the earlier start in any unit. */
function bestDistinct(modes: Mode[], most: number, poll: () => void): Mode[] {
  const height = ({ logPosterior }: Mode): number => Math.round(logPosterior / SETTLED);
  const kept: Mode[] = [];
  for (const mode of modes.toSorted((a, b) => height(b) - height(a))) {
    poll();
    if (kept.length < most && kept.every((other) => shareMoved(mode, other) > DIFFERENT)) kept.push(mode);
  }
  return kept;
}

/** EM on the rows of `matrix`, which moves a state in place and returns its log posterior. */
function createClimb(
  matrix: DesignMatrix,
  squares: Float64Array,
  prior: Prior,
  poll: () => void,
): (state: State, rounds: number) => number {
  const shape = { groups: prior.centers.length, size: matrix.columns };
  const tally = createTally(shape, squares);
  const allocate = createAllocate(matrix, shape, null, poll);
  const logPrior = createLogPrior(prior, shape.size);
  return (state, rounds) => {
    let logPosterior = -Infinity;
    for (let round = 0; round < rounds; round++) {
      sortComponents(state);
      const before = logPosterior;
      logPosterior = allocate(state, tally) + logPrior(state);
      maximise(tally, matrix.rows, prior, state);
      if (Math.abs(logPosterior - before) < SETTLED) break;
    }
    sortComponents(state);
    return logPosterior;
  };
}

/** Gibbs rarely leaves the mode that it starts in, so EM looks for the best one first. */
export function searchModes(
  whitened: DesignMatrix,
  squares: Float64Array,
  space: Space,
  prior: Prior,
  { random, poll }: FitContext,
): Modes {
  const shape = { groups: prior.centers.length, size: whitened.columns };
  const sample = selectRows(whitened, sampleRows(whitened.rows, searchRows(shape), random), poll);
  const points = pointsOf(sample);
  const tally = createTally(shape, crossProducts(sample, poll));
  const climb = createClimb(sample, tally.squares, prior, poll);

  function modeAt(state: State, logPosterior: number): Mode {
    const scorer = Scorer.of(state);
    const groupOf = new Int32Array(points.rows).map((_, row) => {
      if (row % ROWS_BETWEEN_POLLS === 0) poll();
      return scorer.likeliest(points.values, row * points.size);
    });
    return { state, logPosterior, groupOf };
  }

  const starts = startingPartitions(
    points,
    space,
    shape.groups,
    startCount(points.rows, shape),
    random,
    poll,
  ).map((groupOf) => {
    const state = createState(shape);
    for (let i = 0; i < shape.size; i++) state.root[i * shape.size + i] = 1;
    tallyPartition(points, groupOf, tally, poll);
    maximise(tally, points.rows, prior, state);
    return modeAt(state, climb(state, FIRST_ROUNDS));
  });
  const finalists = bestDistinct(starts, FINALISTS, poll).map(({ state }) =>
    modeAt(state, climb(state, LAST_ROUNDS)),
  );
  releaseMatrix(sample);
  let modes = bestDistinct(finalists, MOST_MODES, poll);
  if (modes.length > 1 && sample.rows < whitened.rows) {
    // The gaps between modes grow with the rows, and a sample's noise can turn their order round.
    const climbOnAll = createClimb(whitened, squares, prior, poll);
    const climbed = modes.map(({ state }) => modeAt(state, climbOnAll(state, WHOLE_ROUNDS)));
    modes = bestDistinct(climbed, MOST_MODES, poll);
  }
  const [best, ...others] = modes;
  const relabel = createRelabel(best.state);
  const rivals = others
    .map((mode) => ({
      state: mode.state,
      gap: Math.max(0, best.logPosterior - mode.logPosterior),
      moved: shareMoved(best, mode),
    }))
    .filter(({ gap }) => gap < RIVAL_GAP);
  for (const { state } of rivals) relabel(state);
  return { best: best.state, rivals };
}

/** A chain's start: the mode, with each mean moved at random. */
export function scatterRound(mode: State, rows: number, prior: Prior, random: Random): State {
  const start = copyState(mode);
  const { groups, size, means, root, weights } = start;
  for (let k = 0; k < groups; k++) {
    const noise = Float64Array.from({ length: size }, () => random.normal());
    const error = Math.min(1 / Math.sqrt(1 + rows * weights[k]), prior.width / root[0]);
    for (let j = 0; j < size; j++)
      means[k * size + j] += START_SPREAD * error * rowTimes(root, size, j, noise, 0);
  }
  if (size === 1) sortComponents(start);
  return start;
}
