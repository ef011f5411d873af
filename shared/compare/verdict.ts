import { formatCount, formatPercent, plural, quote, quoteList } from '../core/format';
import type { RankBy } from '../core/work/work';
import { commonestShare, type Metrics } from '../metrics/metrics';
import { ratio } from '../metrics/ratios';
import type { AimFindings } from './aim';
import { formatTotalCost, RANK_BY, scoreName } from './rank-by';
import type { CompareOptions, Interval, Rank, ScoredModel } from './types';

/** All that the wording rests on. */
export interface Findings {
  by: RankBy;
  basis: CompareOptions['basis'];
  models: ScoredModel[];
  /** One for each model. */
  metrics: Metrics[];
  ranks: Rank[];
  /** Null where that was not tested. */
  beatsGuess: boolean | null;
  /** How many the scored rows fall into. */
  groups: number | null;
  /** Null without costs or a wanted recall. */
  aim: AimFindings | null;
}

const MOST_NAMED = 6;

/** "a log-loss of 0.153", with its interval where no ranking stands beside it. */
function scoreWords({ by, models, ranks: [{ score, interval }] }: Findings): string {
  const article = by === 'auc' || by === 'mcc' || by === 'accuracy' ? 'an' : 'a';
  return `${article} ${scoreName(by)} of ${RANK_BY[by].format(score)}${intervalWords(by, models.length === 1 ? interval : null)}`;
}

function intervalWords(by: RankBy, interval: Interval | null): string {
  return interval ? ` (95% interval ${interval.map((end) => RANK_BY[by].format(end)).join(' to ')})` : '';
}

/** "got 96.0% of 150 held-out rows right, with a log-loss of 0.153". An accuracy that guessing reaches is no boast. */
function achievement(findings: Findings): string {
  const {
    by,
    models,
    metrics,
    ranks: [{ index, interval }],
  } = findings;
  const { accuracy } = metrics[index];
  const share = commonestShare(metrics[index]);
  const rows = plural(metrics[index].rows, 'held-out row');
  const right = `got ${formatPercent(accuracy)} of ${rows} right`;
  if (by !== 'accuracy')
    return accuracy > share
      ? `${right}, with ${scoreWords(findings)}`
      : `has ${scoreWords(findings)} on ${rows}`;
  const against =
    accuracy < share ? `, where always naming the commonest class gets ${formatPercent(share)}` : '';
  return right + intervalWords(by, models.length === 1 ? interval : null) + against;
}

/** What the first model does by the user's measure, and whether that beats having no model. */
function aboutAim(name: string, aim: AimFindings): [lead: string, worth: string] {
  const { rule, positive, positives, negatives, found, alarms, isWorthwhile } = aim;
  if (rule.by === 'recall') {
    return [
      `${name} finds ${formatPercent(ratio(found, positives))} of the ${plural(positives, 'held-out row')} of ${quote(positive)} (${formatPercent(rule.recall)} wanted) with ${plural(alarms, 'false alarm')}, against ${formatCount(negatives)} for acting on every row.`,
      `That ${isWorthwhile ? 'clearly beats' : 'does not clearly beat'} picking rows at random.`,
    ];
  }
  const cost = (positives - found) * rule.miss + alarms * rule.alarm;
  const [onAll, onNone] = [negatives * rule.alarm, positives * rule.miss];
  const without = Math.min(onAll, onNone);
  return [
    `${name} costs ${formatTotalCost(cost)} on ${plural(positives + negatives, 'held-out row')}, against ${formatTotalCost(without)} for acting on ${onAll < onNone ? 'every row' : 'none'}, the best without a model.`,
    isWorthwhile
      ? `That is a clear saving, of ${formatPercent(1 - cost / without)}.`
      : `That is no ${cost < without ? 'clear ' : ''}saving.`,
  ];
}

/** Why the first model is first, where the ranking shows a better score below it. */
function aboutOrder({ by, models, ranks: [first, ...rest] }: Findings): string | null {
  const shown = (score: number | null): string => RANK_BY[by].format(score);
  const ahead = rest.find(
    ({ behind, score }) => behind && behind.by < 0 && shown(score) !== shown(first.score),
  );
  return ahead ? `The lead of ${quote(models[ahead.index].name)} is too small to matter.` : null;
}

function aboutRivals({ models, ranks }: Findings): string | null {
  const rivals = ranks.slice(1).filter(({ index, standing }) => standing && !models[index].isGuess);
  const tied = rivals.filter(({ standing }) => standing === 'tied').map(({ index }) => models[index].name);
  if (rivals.length === 0) return null;
  if (tied.length === 0) {
    const others = rivals.length === 1 ? quote(models[rivals[0].index].name) : 'every other model';
    return `It is clearly better than ${others}.`;
  }
  const worse = rivals.filter(({ standing }) => standing === 'worse');
  const rest = worse.length === 1 ? `${quote(models[worse[0].index].name)} is` : 'the rest are';
  return `There is no clear difference between it and ${quoteList(tied, MOST_NAMED)}${worse.length > 0 ? `; ${rest} clearly worse` : ''}.`;
}

function aboutGuessing({ by, beatsGuess, ranks: [first] }: Findings): string {
  if (beatsGuess) return 'On that score it clearly beats guessing.';
  return by === 'logLoss' && first.againstGuess === 'worse'
    ? 'It loses to guessing.'
    : 'It does not clearly beat guessing.';
}

/** Sentences, of which the first two can stand alone: the result, and whether it beats having no model. */
export function verdictOf(findings: Findings): string[] {
  const { by, basis, models, ranks, groups, beatsGuess, aim } = findings;
  const [{ index, score }] = ranks;
  const name = quote(models[index].name);
  if (basis === 'training') {
    return [
      'These are training scores, so they name no winner: a model can score well by memorising its rows.',
      'Choose cross-validation to see how the models do on new rows.',
    ];
  }
  if (score === null) {
    const noWinner = `The ${scoreName(by)} is undefined on these held-out rows, so it names no winner.`;
    return [...(aim ? aboutAim(name, aim) : []), noWinner, 'Rank by another score.'];
  }
  if (beatsGuess === null) {
    return [
      `Only one ${groups === null ? 'row' : 'group'} was held out, which is too few to name a winner.`,
      'Hold out more, or choose cross-validation.',
    ];
  }
  const isAlone = models.length === 1;
  if (models[index].isGuess && !isAlone) {
    const noReason = 'By this score, these rows give no reason to use any of the models.';
    const none = `No model beats guessing on ${scoreName(by)}`;
    return aim
      ? [...aboutAim(name, aim), `${none}.`]
      : [`${none}: ${name}, which looks at no feature, ${achievement(findings)}.`, noReason];
  }
  const order = aboutOrder(findings);
  const place = `${order ? 'comes first' : 'did best'} on ${scoreName(by)}`;
  const opening = aim
    ? [...aboutAim(name, aim), isAlone ? null : `It ${place}.`]
    : [
        isAlone ? `${name} ${achievement(findings)}.` : `${name} ${place}: it ${achievement(findings)}.`,
        models[index].isGuess ? null : aboutGuessing(findings),
      ];
  const rivals = isAlone ? 'It is the only model so far.' : aboutRivals(findings);
  return [...opening, rivals, order].filter((sentence) => sentence !== null);
}
