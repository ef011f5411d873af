import { sum } from 'd3-array';
import { cheapestAssignment } from '../../numerics/optimize/assignment';
import type { Design } from '../../preprocess/design/encoding';
import type { DesignMatrix } from '../../wasm/matrix/design-matrix';
import { forEachBlock } from '../../wasm/matrix/row-source';
import { meanProbabilities } from '../../wasm/passes/softmax';
import { probabilityWork } from '../cost';
import type { TrainingData } from '../model';
import type { NormalFit } from '../normal/chain';
import { predictingDraws, thinnedScorers } from '../normal/prediction';
import type { Scorer } from '../normal/scorer';
import { whitenedRows, type Space } from '../normal/space';
import type { Shape, States } from '../normal/state';

export interface MixtureFit extends NormalFit {
  /** For each component, the training rows' memberships summed by class. */
  holdings: number[][];
  /** For each component, the probability of each class. */
  classShares: number[][];
}

/** Each component counts this many more rows, of classes in their overall shares. */
const SMOOTHING_ROWS = 1;
/** Holdings are sums over rows, which need fewer draws than one row does. */
const HOLDINGS_DRAWS = 250;

/** Of one row under one draw, in a kernel's multiplications. */
export function predictingWork({ groups, size }: Shape): number {
  return probabilityWork(size, groups);
}

export function predictingScorers(states: States, poll: () => void): Scorer[] {
  return thinnedScorers(states, predictingDraws(states, predictingWork(states), poll), poll);
}

/** Visits each row with its memberships, averaged over the draws. */
function forEachRow(
  space: Space,
  scorers: Scorer[],
  matrix: DesignMatrix,
  poll: () => void,
  visit: (memberships: Float64Array, row: number) => void,
): void {
  const { groups } = scorers[0];
  const draws = scorers.map(({ weights }) => weights);
  const memberships = new Float64Array(groups);
  forEachBlock(whitenedRows(space, matrix), poll, (block, start) => {
    const means = meanProbabilities({ matrix: block, outcomes: groups, vectors: groups }, draws, poll);
    for (let row = 0; row < block.rows; row++) {
      for (let k = 0; k < groups; k++) memberships[k] = means[row * groups + k];
      visit(memberships, start + row);
    }
  });
}

export function membershipsOf(
  { space, states }: NormalFit,
  { matrix }: Design,
  poll: () => void,
): Float64Array {
  const all = new Float64Array(matrix.rows * states.groups);
  forEachRow(space, predictingScorers(states, poll), matrix, poll, (memberships, row) =>
    all.set(memberships, row * states.groups),
  );
  return all;
}

export function classProbabilities(
  { space, classShares }: MixtureFit,
  scorers: Scorer[],
  matrix: DesignMatrix,
  poll: () => void,
): Float64Array {
  const classes = classShares[0].length;
  const probabilities = new Float64Array(matrix.rows * classes);
  forEachRow(space, scorers, matrix, poll, (memberships, row) => {
    for (let k = 0; k < memberships.length; k++) {
      for (let c = 0; c < classes; c++)
        probabilities[row * classes + c] += memberships[k] * classShares[k][c];
    }
  });
  return probabilities;
}

function smoothedShares(holdings: number[][], rows: number): number[][] {
  const overall = holdings[0].map((_, c) => sum(holdings, (held) => held[c]) / rows);
  return holdings.map((held) => {
    const total = sum(held) + SMOOTHING_ROWS;
    return held.map((count, c) => (count + SMOOTHING_ROWS * overall[c]) / total);
  });
}

function matchedShares(holdings: number[][]): number[][] {
  const costs = Float64Array.from(holdings.flat(), (count) => -count);
  const classOf = cheapestAssignment(costs, holdings.length);
  return holdings.map((held, k) => held.map((_, c) => Number(c === classOf[k])));
}

/** The only place where the classes come in, once the sampling is over. */
export function attachClasses(
  fit: NormalFit,
  { matrix, labels, classes }: TrainingData,
  oneToOne: boolean,
  poll: () => void,
): MixtureFit {
  const { space, states } = fit;
  const draws = Math.min(HOLDINGS_DRAWS, predictingDraws(states, predictingWork(states), poll));
  const holdings = Array.from({ length: states.groups }, () => classes.map(() => 0));
  forEachRow(space, thinnedScorers(states, draws, poll), matrix, poll, (memberships, row) => {
    for (let k = 0; k < memberships.length; k++) holdings[k][labels[row]] += memberships[k];
  });
  const classShares = oneToOne ? matchedShares(holdings) : smoothedShares(holdings, matrix.rows);
  return { ...fit, holdings, classShares };
}
