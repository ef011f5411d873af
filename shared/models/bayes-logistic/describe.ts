import { formatCount, formatFixed, plural } from '../../core/format';
import type { Remedy, Warning } from '../../core/problem';
import { SIMULATED_TABLES } from '../../mcmc/check';
import { computeCriteria, CRITERIA_DRAWS } from '../../mcmc/criteria';
import { MOST_DOUBLINGS } from '../../mcmc/nuts';
import { describePosterior } from '../../mcmc/posterior';
import type { Criteria, Draws, Posterior } from '../../mcmc/types';
import { sharedFloat64 } from '../../numerics/arrays/shared-arrays';
import type { Term } from '../../preprocess/design/term';
import { weightsFromFrame } from '../../wasm/matrix/frame';
import { fileCoefficients } from '../linear/coefficients';
import { outcomeRows, standardizingFrame, type OutcomeRows } from '../linear/linear-model';
import type { Description, FitContext, TrainingData } from '../model';
import type { Coefficients } from '../parts';
import { predictiveCheck } from './check';
import { groupingOf, type Grouping } from './grouping';
import type { Run, SampledModel } from './predict';
import { RowScores } from './row-scores';
import { scorersOf } from './scorers';
import type { BayesLogisticSettings } from './settings';

const HIGHER_ACCEPTANCES = [0.95, 0.99, 0.999];

const SEPARABLE: Warning = {
  code: 'separation',
  message:
    'The features separate the classes perfectly, so it is the prior that limits the size of the weights.',
  note: true,
};

function inFileUnits(draws: Draws, terms: Term[], weightCount: number, poll: () => void): Draws {
  const frame = standardizingFrame(terms);
  const total = draws.chains * draws.length;
  const values = sharedFloat64(draws.values.length);
  values.set(draws.values);
  const weights = new Float64Array(weightCount);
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

function groupNotes(grouping: Grouping | null, { parameters }: Posterior): Warning[] {
  const spread = parameters.at(-1);
  if (!grouping || !spread?.interval || spread.mean === null) return [];
  const [mean, low, high] = [spread.mean, ...spread.interval].map((value) => formatFixed(value, 2));
  const message = `Each of the ${formatCount(grouping.count)} groups has its own intercept, and their standard deviation is ${mean} in log-odds (95% interval ${low} to ${high}). Odds ratios compare rows of like groups, and predictions are for a new group.`;
  return [{ code: 'group-intercepts', message, note: true }];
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

function rowLogLikelihoods(rows: OutcomeRows, scorer: RowScores, poll: () => void): Float64Array {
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
  const grouping = groupingOf(data.groups, settings);
  const { weights, ...scorers } = scorersOf(run, rows, grouping);
  const { posterior, warnings } = describePosterior(inFileUnits(draws, data.terms, weights.length, poll), {
    settings,

    divergences: { count: run.divergences, remedy: higherAcceptance(settings) },
    poll,
  });

  const atMean = rowLogLikelihoods(rows, scorers.atMean, poll);
  const scorer = scorers.overDraws(CRITERIA_DRAWS);
  const { criteria, warnings: criteriaWarnings } = computeCriteria(
    {
      outcomeKey: grouping ? 'class-given-group' : 'class',
      rivals: rivalPriors(settings),
      atMean,
      draws: scorer.draws,
      overDraws: (row, into) => scorer.logLikelihoods(row, into),
    },
    context,
  );
  const byFeatures = grouping ? rowLogLikelihoods(rows, new RowScores(rows, weights), poll) : atMean;
  const separable = byFeatures.every((value) => value > Math.log(0.5));
  return {
    parts: {
      logLikelihood: atMean.reduce((sum, value) => sum + value, 0),
      coefficients: credibleCoefficients(fileCoefficients({ ...model, weights }, data), posterior),
      posterior,
      criteria,
      check: predictiveCheck(scorers.overDraws(SIMULATED_TABLES), rows, data, context),
    },
    warnings: [
      ...warnings,
      ...cutShortNotes(run),
      ...criteriaWarnings,
      ...groupNotes(grouping, posterior),
      ...(separable ? [SEPARABLE] : []),
    ],
  };
}
