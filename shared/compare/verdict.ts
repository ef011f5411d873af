import { formatCount, formatPercent, plural, quote, quoteList, sentences } from '../core/format';
import type { OutcomeValues } from '../core/work/task';
import type { RankBy } from '../core/work/work';
import { commonestShare } from '../metrics/metrics';
import { totalValue, whenActingPays } from '../metrics/outcome-values';
import { ratio } from '../metrics/ratios';
import { formatAmount, formatTotalCost, RANK_BY, scoreName } from './rank-by';
import { describeChoice, describeLead } from './recommendation';
import type { AimFindings, Findings, Interval, Wording } from './types';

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

const FOREGONE = {
  sometimes: null,
  always: 'At these values acting pays whatever the outcome, so act on everyone: no model is needed.',
  never: 'At these values acting never pays, so act on no one: no model is needed.',
  reversed: 'These values reward mistakes over right answers, so no row is acted on: check their signs.',
};

/** Null unless the values settle the matter without a model. */
export function describeForegone(values: OutcomeValues): string | null {
  return FOREGONE[whenActingPays(values)];
}

function aboutValues(name: string, aim: AimFindings, values: OutcomeValues): [lead: string, worth: string] {
  const { positives, negatives, isWorthwhile } = aim;
  const earned = totalValue(values, aim);
  const onAll = totalValue(values, { ...aim, found: positives, alarms: negatives });
  const onNone = totalValue(values, { ...aim, found: 0, alarms: 0 });
  const without = Math.max(onAll, onNone);
  return [
    `${name} earns ${formatAmount(earned)} on ${plural(Math.round(positives + negatives), 'held-out row')}, against ${formatAmount(without)} for acting on ${onAll > onNone ? 'every row' : 'none'}, the best without a model.`,
    describeForegone(values) ??
      (isWorthwhile
        ? `That is a clear gain${without === 0 ? '' : `, of ${formatAmount(earned - without)}`}.`
        : `That is no ${earned > without ? 'clear ' : ''}gain.`),
  ];
}

/** What the first model does by the user's measure, and whether that beats having no model. */
function aboutAim(name: string, aim: AimFindings): [lead: string, worth: string] {
  const { rule, positive, positives, negatives, found, alarms, isWorthwhile } = aim;
  if (rule.by === 'values') return aboutValues(name, aim, rule);
  const againstRandom = `That ${isWorthwhile ? 'clearly beats' : 'does not clearly beat'} picking rows at random.`;
  const finds = `${name} finds ${formatPercent(ratio(found, positives))} of the ${aim.isWeighted ? 'weighted held-out rows' : plural(positives, 'held-out row')} of ${quote(positive)}`;
  if (rule.by === 'budget') {
    return [
      `${finds} by acting on ${formatPercent((found + alarms) / (positives + negatives))} of all rows.`,
      againstRandom,
    ];
  }
  if (rule.by === 'recall') {
    return [
      `${finds} (${formatPercent(rule.recall)} wanted) with ${plural(alarms, aim.isWeighted ? 'weighted false alarm' : 'false alarm')}, against ${formatCount(negatives)} for acting on every row.`,
      againstRandom,
    ];
  }
  const cost = (positives - found) * rule.miss + alarms * rule.alarm;
  const [onAll, onNone] = [negatives * rule.alarm, positives * rule.miss];
  const without = Math.min(onAll, onNone);
  return [
    `${name} costs ${formatTotalCost(cost)} on ${plural(Math.round(positives + negatives), 'held-out row')}, against ${formatTotalCost(without)} for acting on ${onAll < onNone ? 'every row' : 'none'}, the best without a model.`,
    isWorthwhile
      ? `That is a clear saving, of ${formatPercent(1 - cost / without)}.`
      : `That is no ${cost < without ? 'clear ' : ''}saving.`,
  ];
}

function aboutRivals({ models, ranks }: Findings): string | null {
  const rivals = ranks.slice(1).filter(({ index, standing }) => standing && !models[index].isGuess);
  const tied = rivals.filter(({ standing }) => standing === 'tied').map(({ index }) => models[index].name);
  if (rivals.length === 0) return null;
  const name = quote(models[ranks[0].index].name);
  if (tied.length === 0) {
    const others = rivals.length === 1 ? quote(models[rivals[0].index].name) : 'every other model';
    return `${name} is clearly better than ${others}.`;
  }
  const worse = rivals.filter(({ standing }) => standing === 'worse');
  const rest = worse.length === 1 ? `${quote(models[worse[0].index].name)} is` : 'the rest are';
  return `There is no clear difference between ${name} and ${quoteList(tied, MOST_NAMED)}${worse.length > 0 ? `; ${rest} clearly worse` : ''}.`;
}

function aboutGuessing({ by, beatsGuess, ranks: [first] }: Findings): string {
  if (beatsGuess) return 'On that score it clearly beats guessing.';
  return by === 'logLoss' && first.againstGuess === 'worse'
    ? 'It loses to guessing.'
    : 'It does not clearly beat guessing.';
}

/** A verdict that recommends nothing and has no fine print. */
export function inBrief(...parts: string[]): Wording {
  return { verdict: sentences(...parts), details: '', recommends: false };
}

export function verdictOf(findings: Findings): Wording {
  const { by, basis, models, ranks, groups, beatsGuess, aim } = findings;
  const [{ index, score }] = ranks;
  const name = quote(models[index].name);
  if (basis === 'training') {
    return inBrief(
      'These are training scores, so they name no winner: a model can score well by memorising its rows.',
      'Choose cross-validation to see how the models do on new rows.',
    );
  }
  if (score === null) {
    const noWinner = `The ${scoreName(by)} is undefined on these held-out rows, so it names no winner.`;
    return inBrief(...(aim ? aboutAim(name, aim) : []), noWinner, 'Rank by another score.');
  }
  if (beatsGuess === null) {
    return inBrief(
      `Only one ${groups === null ? 'row' : 'group'} was held out, which is too few to name a winner.`,
      'Hold out more, or choose cross-validation.',
    );
  }
  const result = achievement(findings);
  const { isGuess } = models[index];
  if (models.length === 1) {
    const alone = aim
      ? aboutAim(name, aim)
      : [`${name} ${result}.`, ...(isGuess ? [] : [aboutGuessing(findings)])];
    return { ...inBrief(...alone), details: 'It is the only model so far.' };
  }
  if (isGuess) {
    const none = `No model beats guessing on ${scoreName(by)}.`;
    if (aim) return inBrief(...aboutAim(name, aim), none);
    return {
      ...inBrief(none, 'By this score, these rows give no reason to use any of the models.'),
      details: `${name}, which looks at no feature, ${result}.`,
    };
  }

  const recommends = aim ? aim.isWorthwhile : beatsGuess;
  const { reason, others } = describeChoice(findings);
  const subject = recommends ? `${name} is recommended: it` : name;
  const choice = `${subject} ${reason}.`;
  const verdict = aim
    ? [recommends && choice, ...aboutAim(recommends ? 'It' : name, aim)]
    : [choice, recommends ? others : aboutGuessing(findings)];
  const details = sentences(
    ...(aim ? [!recommends && choice, others] : [`${name} ${result}.`, aboutGuessing(findings)]),
    aboutRivals(findings),
    describeLead(findings),
  );
  return { verdict: sentences(...verdict), details, recommends };
}
