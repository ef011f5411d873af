import { formatCount, plural } from '../../core/format';
import type { Remedy, Warning } from '../../core/problem';
import { parameterDraws, thinnedDraws } from '../../mcmc/chains';
import { computeCriteria, CRITERIA_DRAWS } from '../../mcmc/criteria';
import { MOST_DOUBLINGS } from '../../mcmc/nuts';
import { describePosterior } from '../../mcmc/posterior';
import type { Criteria, Draws, Posterior } from '../../mcmc/types';
import { sharedFloat64 } from '../../numerics/arrays/shared-arrays';
import { mean } from '../../numerics/statistics/moments';
import type { Term } from '../../preprocess/design/term';
import { weightsFromFrame } from '../../wasm/matrix/frame';
import { fileCoefficients } from '../linear/coefficients';
import { outcomeRows, standardizingFrame, type OutcomeRows } from '../linear/linear-model';
import type { Description, FitContext, TrainingData } from '../model';
import type { Coefficients } from '../parts';
import { predictiveCheck } from './check';
import type { Run, SampledModel } from './predict';
import { RowScores } from './row-scores';
import type { BayesLogisticSettings } from './settings';

const HIGHER_ACCEPTANCES = [0.95, 0.99, 0.999];

const SEPARABLE: Warning = {
  code: 'separation',
  message:
    'The features separate the classes perfectly, so it is the prior that limits the size of the weights.',
  note: true,
};

function inFileUnits(draws: Draws, terms: Term[], poll: () => void): Draws {
  const frame = standardizingFrame(terms);
  const total = draws.chains * draws.length;
  const values = sharedFloat64(draws.values.length);
  const weights = new Float64Array(draws.names.length);
  for (let draw = 0; draw < total; draw++) {
    poll();
    for (let p = 0; p < weights.length; p++) weights[p] = draws.values[p * total + draw];
    weightsFromFrame(frame, weights, weights);
    for (let p = 0; p < weights.length; p++) values[p * total + draw] = weights[p];
  }
  return { ...draws, values };
}

function higherAcceptance({ targetAcceptance }: BayesLogisticSettings): Remedy | undefined {
  const higher = HIGHER_ACCEPTANCES.find((value) => value > targetAcceptance);
  return higher ? { label: 'Take smaller steps', settings: { targetAcceptance: higher } } : undefined;
}

function cutShortNotes({ cutShort, draws }: Run): Warning[] {
  if (cutShort === 0) return [];
  const message = `${formatCount(cutShort)} of ${plural(draws.chains * draws.length, 'draw')} reached the greatest tree depth, ${MOST_DOUBLINGS}. That slows the sampler without biasing it; a smaller prior scale usually helps.`;
  return [{ code: 'tree-depth', message, note: true }];
}

function credibleCoefficients(
  bare: Pick<Coefficients, 'rows' | 'against'>,
  { parameters }: Posterior,
): Coefficients {
  return {
    against: bare.against,
    rows: bare.rows.map((row, p) => ({ ...row, se: parameters[p].sd, interval: parameters[p].interval })),
    finite: true,
    intervals: 'credible',
  };
}

function rivalPriors({ priorScale }: BayesLogisticSettings): Criteria['rivals'] {
  return [0.5, 2.5, 10]
    .filter((scale) => scale !== priorScale)
    .map((value) => ({ setting: 'priorScale', value }));
}

function rowLogLikelihoods(rows: OutcomeRows, weights: Float64Array, poll: () => void): Float64Array {
  const scorer = new RowScores(rows, weights);
  const one = new Float64Array(1);
  return new Float64Array(rows.labels.length).map((_, row) => {
    poll();
    scorer.logLikelihoods(row, one);
    return one[0];
  });
}

export function describeBayesLogistic(
  model: SampledModel,
  data: TrainingData,
  settings: BayesLogisticSettings,
  context: FitContext,
): Description {
  const { run } = model;
  if (!run) throw new Error('Only a final fit can be described');
  const { draws } = run;
  const { poll } = context;
  const rows = outcomeRows(data);
  const { posterior, warnings } = describePosterior(inFileUnits(draws, data.terms, poll), {
    settings,

    divergences: { count: run.divergences, remedy: higherAcceptance(settings) },
    poll,
  });

  const weights = Float64Array.from(draws.names, (_, p) => mean(parameterDraws(draws, p)));
  const atMean = rowLogLikelihoods(rows, weights, poll);
  const scorer = new RowScores(rows, thinnedDraws(draws, CRITERIA_DRAWS));
  const { criteria, warnings: criteriaWarnings } = computeCriteria(
    {
      outcomeKey: 'class',
      rivals: rivalPriors(settings),
      atMean,
      draws: scorer.draws,
      overDraws: (row, into) => scorer.logLikelihoods(row, into),
    },
    context,
  );
  const separable = atMean.every((value) => value > Math.log(0.5));
  return {
    parts: {
      logLikelihood: atMean.reduce((sum, value) => sum + value, 0),
      coefficients: credibleCoefficients(fileCoefficients({ ...model, weights }, data), posterior),
      posterior,
      criteria,
      check: predictiveCheck(draws, rows, data, context),
    },
    warnings: [...warnings, ...cutShortNotes(run), ...criteriaWarnings, ...(separable ? [SEPARABLE] : [])],
  };
}
