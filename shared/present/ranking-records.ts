import type { ComparisonView } from './comparison';
import { describeHealth, describeStanding, inOrderOfScore } from './ranking';

const SCORES = ['logLoss', 'accuracy', 'balancedAccuracy', 'auc', 'brier', 'kappa', 'mcc'] as const;
const HEAD = [
  'rank',
  'model',
  'standing',
  'scoredOn',
  'rankedBy',
  'lower95',
  'upper95',
  ...SCORES,
  'seconds',
  'unusedFeatures',
  'warnings',
  'fit',
];

/** A model without a result. */
export interface Unranked {
  name: string;
  state: 'Still fitting' | 'Failed' | 'Skipped' | 'Not fitted';
}

/** The ranking at full precision, for a spreadsheet. It lists every model, and says so if it is not final. */
export function rankingRecords(view: ComparisonView, unranked: Unranked[]): (string | number | null)[][] {
  const { by, basis } = view;
  const soFar = unranked.some(({ state }) => state === 'Still fitting') ? ' so far' : '';
  const rows = inOrderOfScore(view).map((model, rank) => [
    rank + 1,
    model.name,
    model.standing && describeStanding(model, view) + soFar,
    basis,
    by,
    ...(model.interval ?? [null, null]),
    ...SCORES.map((score) => model.evaluation.metrics[score]),
    model.seconds,
    model.unusedFeatures.join('; '),
    model.doubts.map(({ message }) => message).join(' '),
    describeHealth(model, by),
  ]);
  const rest = unranked.map(({ name, state }) => [null, name, state, ...HEAD.slice(3).map(() => null)]);
  return [HEAD, ...rows, ...rest];
}
