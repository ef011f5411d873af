import { computeCriteria, CRITERIA_DRAWS } from '../../mcmc/criteria';
import { describePosterior } from '../../mcmc/posterior';
import type { Criteria } from '../../mcmc/types';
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
import { ROWS_BETWEEN_POLLS } from './tally';
import { fixedPriorWarnings, sumWarnings, unusedFeatures, unusedWarnings } from './warnings';

/** Where the two models differ in what they show. */
export interface Particulars extends Pick<Normals, 'groups' | 'holdings'> {
  criteria: Pick<Criteria, 'outcomeKey' | 'rivals'>;
  /** Of training row `row`, whose whitened values are `y`. */
  logLikelihood: (scorer: Scorer, y: Float64Array, row: number) => number;
}

function criteriaOf(
  { space, states }: NormalFit,
  fitted: State,
  { matrix }: TrainingData,
  { criteria, logLikelihood }: Particulars,
  context: FitContext,
): ReturnType<typeof computeCriteria> {
  const { read } = whitenedRows(space, matrix);
  const jacobian = logJacobian(space);
  const scorers = thinnedScorers(states, CRITERIA_DRAWS, context.poll);
  const atFitted = Scorer.of(fitted);
  const atMean = new Float64Array(matrix.rows).map((_, row) => {
    if (row % ROWS_BETWEEN_POLLS === 0) context.poll();
    return jacobian + logLikelihood(atFitted, read(row), row);
  });
  const overDraws = (row: number, into: Float64Array): void => {
    const y = read(row);
    for (let draw = 0; draw < scorers.length; draw++)
      into[draw] = jacobian + logLikelihood(scorers[draw], y, row);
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
