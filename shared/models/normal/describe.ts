import { range } from 'd3-array';
import { computeCriteria, CRITERIA_DRAWS } from '../../mcmc/criteria';
import { describePosterior } from '../../mcmc/posterior';
import type { Criteria } from '../../mcmc/types';
import { matrixOf } from '../../wasm/matrix/row-source';
import { createScorePass } from '../../wasm/passes/linear-scores';
import type { Description, FitContext, TrainingData } from '../model';
import type { NormalFit } from './chain';
import { predictiveCheck } from './check';
import type { Normals } from './normals';
import { normalsPart } from './part';
import { thinnedScorers } from './prediction';
import { priorFor } from './prior';
import { Scorer } from './scorer';
import type { NormalSettings } from './settings';
import { logJacobian, whitenedRows } from './space';
import { meanState, type State } from './state';
import { fixedPriorWarnings, sumWarnings, unusedFeatures, unusedWarnings } from './warnings';

/** Where the two models differ in what they show. */
export interface Particulars extends Pick<Normals, 'groups' | 'holdings'> {
  criteria: Pick<Criteria, 'outcomeKey' | 'rivals'>;
  /** What the groups add to the common part of a training row's log density. Their scores start at `from`. */
  groupTerm: (scores: Float64Array, from: number, row: number) => number;
}

/** So many rows are scored under each draw in turn, which reads the draw once for them all. */
const BLOCK_ROWS = 128;

function criteriaOf(
  { space, states }: NormalFit,
  fitted: State,
  { matrix }: TrainingData,
  { criteria, groupTerm }: Particulars,
  context: FitContext,
): ReturnType<typeof computeCriteria> {
  const { poll } = context;
  const { read } = whitenedRows(space, matrix);
  const jacobian = logJacobian(space);
  const vectors = states.groups + states.size;

  /** Rows by scorers. */
  function logLikelihoods(rows: Int32Array, scorers: Scorer[], weights: Float64Array[]): Float64Array {
    const block = matrixOf({ rows: rows.length, columns: states.size, read: (at) => read(rows[at]) }, poll);
    const values = new Float64Array(rows.length * scorers.length);
    let draw = 0;
    const pass = createScorePass(
      { matrix: block, outcomes: vectors, vectors },
      poll,
      (scores, first, count) => {
        for (let at = first, from = 0; at < first + count; at++, from += vectors)
          values[at * scorers.length + draw] =
            jacobian + scorers[draw].common(scores, from) + groupTerm(scores, from, rows[at]);
      },
    );
    for (; draw < scorers.length; draw++) pass(weights[draw]);
    return values;
  }

  const atFitted = Scorer.of(fitted);
  const fittedWeights = atFitted.densityWeights();
  const atMean = new Float64Array(matrix.rows);
  for (let first = 0; first < matrix.rows; first += BLOCK_ROWS) {
    const rows = Int32Array.from(range(first, Math.min(matrix.rows, first + BLOCK_ROWS)));
    atMean.set(logLikelihoods(rows, [atFitted], [fittedWeights]), first);
  }

  const scorers = thinnedScorers(states, CRITERIA_DRAWS, poll);
  const weights = scorers.map((scorer) => scorer.densityWeights());
  let unread: Float64Array = new Float64Array(0);
  const overDraws = (_: number, into: Float64Array, upcoming: Int32Array): void => {
    if (unread.length === 0) unread = logLikelihoods(upcoming.subarray(0, BLOCK_ROWS), scorers, weights);
    into.set(unread.subarray(0, scorers.length));
    unread = unread.subarray(scorers.length);
  };
  return computeCriteria({ ...criteria, atMean, draws: scorers.length, overDraws }, context);
}

export function describeNormal(
  fit: NormalFit,
  data: TrainingData,
  settings: NormalSettings,
  own: Particulars,
  context: FitContext,
): Description {
  const { space, states, draws } = fit;
  if (!draws) throw new Error('Only a final fit is described');
  const { groups, holdings } = own;
  const fitted = meanState(states);
  const { posterior, warnings } = describePosterior(draws, { settings, poll: context.poll });
  const { criteria, warnings: criteriaWarnings } = criteriaOf(fit, fitted, data, own, context);
  const normals = normalsPart(fit, fitted, data, { groups, holdings }, context);
  return {
    parts: { posterior, criteria, normals, check: predictiveCheck(fit, fitted, normals, context) },
    warnings: [
      ...fixedPriorWarnings(data, priorFor(space, states.groups, settings), fitted),
      ...warnings,
      ...unusedWarnings(data.terms, space),
      ...sumWarnings(data, space),
      ...criteriaWarnings,
    ],
    unusedFeatures: unusedFeatures(data.terms, space),
  };
}
