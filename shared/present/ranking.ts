/** The table of a comparison, for the window, the report and the terminal. */

import { aheadOfFirst } from '../compare/gaps';
import { RANK_BY } from '../compare/rank-by';
import {
  ABSENT,
  capitalise,
  formatCount,
  formatFixed,
  formatPercent,
  formatSeconds,
  plural,
  quote,
  quoteList,
  UNDEFINED,
} from '../core/format';
import type { RankBy } from '../core/work/work';
import type { ComparisonView, RankedModel } from './comparison';
import { totalUnder } from './cutoff';
import type { Grid } from './grid';

/** The best score first, whichever model is recommended. */
export function inOrderOfScore({ by, ranked }: Pick<ComparisonView, 'by' | 'ranked'>): RankedModel[] {
  const ahead = aheadOfFirst(by, ranked);
  return [...ahead, ...ranked.filter((model) => !ahead.includes(model))];
}

const STANDINGS = { best: 'Best', tied: 'No clear difference', worse: 'Clearly worse' };

export function describeStanding(
  { standing }: RankedModel,
  { by, ranked, recommends }: ComparisonView,
): string {
  if (standing === null) return ABSENT;
  if (standing !== 'best') return STANDINGS[standing];
  if (recommends) return 'Recommended';
  return aheadOfFirst(by, ranked).length > 0 ? 'Almost the best' : STANDINGS.best;
}

/** Empty unless a model that is clearly worse stands above one that is not. */
export function explainStandings({ ranked }: ComparisonView): string {
  const worse = ranked.findIndex(({ standing }) => standing === 'worse');
  const tied = ranked.findLastIndex(({ standing }) => standing === 'tied');
  if (worse < 0 || tied < worse) return '';
  const [first, steady, unsteady] = [0, worse, tied].map((at) => quote(ranked[at].name));
  return `Each standing compares a model with ${first}, row by row. ${steady} trails it steadily, so its gap is clear. That of ${unsteady} is larger, but varies so much between rows that it could be luck.`;
}

const AGAINST_GUESS = { tied: 'no clear lead over guessing', worse: 'loses to guessing' };

/** "Sound" takes a fit with nothing in doubt, whose held-out log-loss clearly beats guessing. */
export function describeHealth(
  { doubts, unusedFeatures, earlier, againstGuess }: RankedModel,
  by: RankBy,
): string {
  const warnings = doubts.filter(({ code }) => code !== 'check-failed');
  const remarks = [
    warnings.length > 0 && plural(warnings.length, 'warning'),
    unusedFeatures.length > 0 && `could not use ${quoteList(unusedFeatures, 2)}`,
    warnings.length < doubts.length && 'fails its predictive check',
    againstGuess &&
      againstGuess !== 'better' &&
      AGAINST_GUESS[againstGuess] + (by === 'logLoss' ? '' : ' on log-loss'),
    earlier && 'by an earlier version',
  ];
  return capitalise(remarks.filter(Boolean).join('; ') || (againstGuess ? 'sound' : ABSENT));
}

export function formatScore(
  by: RankBy,
  { score, interval }: Pick<RankedModel, 'score' | 'interval'>,
): [score: string, interval: string] {
  const format = (value: number): string => RANK_BY[by].format(value);
  return [score === null ? UNDEFINED : format(score), interval?.map(format).join(' to ') ?? ABSENT];
}

interface Companion {
  label: string;
  of: (model: RankedModel) => string;
}

/** The scores shown beside the one that ranks. The user's own measure takes the place of accuracy, as the top fifth does for a rare class. */
export function companionScores({
  by,
  positive,
  aim,
  caveats,
}: Pick<ComparisonView, 'by' | 'positive' | 'aim' | 'caveats'>): Companion[] {
  const accuracy: Companion = {
    label: 'Accuracy',
    of: ({ evaluation }) => formatPercent(evaluation.metrics.accuracy),
  };
  const auc: Companion[] =
    by === 'auc' ? [] : [{ label: 'AUC', of: ({ evaluation }) => formatFixed(evaluation.metrics.auc) }];
  const plain = by === 'accuracy' ? auc : [...auc, accuracy];
  if (positive === null) return plain;
  if (caveats.some(({ code }) => code === 'rare-class'))
    return [
      ...auc,
      {
        label: 'Top fifth finds',
        of: ({ foundInTopFifth: found }) => (found === null ? UNDEFINED : `${Math.round(100 * found)}%`),
      },
    ];
  const found: Companion = {
    label: 'Recall',
    of: ({ evaluation }) => formatPercent(evaluation.metrics.sensitivity ?? null),
  };
  if (!aim) return [...plain, found];
  const total = totalUnder(aim);
  const chosen: Companion = {
    label: total?.label ?? 'False alarms',
    of({ evaluation: { confusion, metrics } }) {
      const k = metrics.classes.findIndex((scores) => scores.class === positive);
      return total?.of(confusion, k) ?? formatCount(confusion[1 - k][k]);
    },
  };
  return [...auc, chosen, found];
}

export function rankingGrid(view: ComparisonView): Grid {
  const companions = companionScores(view);
  return {
    head: [
      'Model',
      'Standing',
      'Fit',
      RANK_BY[view.by].label,
      '95% interval',
      ...companions.map(({ label }) => label),
      'Time',
    ],
    rows: inOrderOfScore(view).map((model) => [
      model.name,
      describeStanding(model, view),
      describeHealth(model, view.by),
      ...formatScore(view.by, model),
      ...companions.map(({ of }) => of(model)),
      formatSeconds(model.seconds),
    ]),
    nameColumns: 3,
  };
}

export function scoresGrid(view: ComparisonView): Grid {
  return {
    head: ['Model', 'Accuracy', 'Balanced accuracy', 'Log-loss', 'Brier score', 'AUC', 'Kappa', 'MCC'],
    rows: inOrderOfScore(view).map(({ name, evaluation: { metrics } }) => [
      name,
      ...[metrics.accuracy, metrics.balancedAccuracy].map(formatPercent),
      ...[metrics.logLoss, metrics.brier, metrics.auc, metrics.kappa, metrics.mcc].map((score) =>
        formatFixed(score),
      ),
    ]),
    nameColumns: 1,
  };
}
