import { greatest } from 'd3-array';
import { formatPercent, plural, quote, quoteList } from '../core/format';
import { commonestShare } from '../metrics/metrics';
import { totalValue } from '../metrics/outcome-values';
import { countCodes } from '../table/classes';
import { missedClass } from './missed-class';
import { formatAmount, formatTotalCost, scoreName } from './rank-by';
import type { Caveat, Findings } from './types';

const FEW_ROWS = 100;
const FEW_GROUPS = 20;
const FEW_OF_CLASS = 10;

function littleEvidence({ basis, metrics: [{ rows }], groups }: Findings): string | null {
  if (basis === 'training' || (rows >= FEW_ROWS && (groups === null || groups >= FEW_GROUPS))) return null;
  const few = groups !== null && groups < FEW_GROUPS ? plural(groups, 'group') : plural(rows, 'row');
  return `The scores rest on only ${few}, so a real difference between models could go unseen.`;
}

function thinClasses({ basis, models, metrics: [{ unjudged = [] }] }: Findings): string | null {
  const { classes, truth } = models[0].scored;
  const counts = countCodes(truth, classes.length);
  const thin = classes.filter((name, k) => counts[k] < FEW_OF_CLASS && !unjudged.includes(name));
  if (basis === 'training' || thin.length === 0) return null;
  return `${quoteList(thin)} ${thin.length === 1 ? 'has' : 'each have'} fewer than ${FEW_OF_CLASS} held-out rows, too few to show how well ${thin.length === 1 ? 'it is' : 'they are'} recognised.`;
}

function yardstickWins({ models, ranks: [best, ...rest] }: Findings): string | null {
  const { name, yardstick, isGuess } = models[best.index];
  const others = rest.filter(({ index }) => !models[index].yardstick);
  if (!yardstick || isGuess || others.length === 0 || others.some(({ standing }) => standing !== 'worse'))
    return null;
  return `${quote(name)} is a yardstick. That it clearly wins suggests that the other models miss a pattern in the data, or need other settings.`;
}

function moreAccurateLoser({ aim, by, models, metrics, ranks: [best, ...rest] }: Findings): string | null {
  const loser = greatest(
    rest.filter(({ index, standing }) => standing === 'worse' && !models[index].isGuess),
    ({ index }) => metrics[index].accuracy,
  );
  if (!loser || aim || (by !== 'logLoss' && by !== 'brier')) return null;
  const [theirs, own] = [metrics[loser.index], metrics[best.index]];
  if (theirs.accuracy <= own.accuracy) return null;
  const lead = `${quote(models[loser.index].name)} is right more often (${formatPercent(theirs.accuracy)})`;
  if ((theirs.balancedAccuracy ?? 0) < (own.balancedAccuracy ?? 0))
    return `${lead}, but at the expense of the rarer rows: its balanced accuracy is lower, and its probabilities are worse.`;
  if (theirs.accuracy <= commonestShare(theirs)) return null;
  return `${lead}, but its probabilities are worse, and those are what the ${scoreName(by)} judges. If only the predicted class matters, rank by accuracy or balanced accuracy.`;
}

function leftOutClasses({ metrics: [{ unjudged }] }: Findings): string | null {
  if (!unjudged) return null;
  const [has, it] = unjudged.length === 1 ? ['has all its', 'it'] : ['each have all their', 'them'];
  return `${quoteList(unjudged)} ${has} rows in one fold, whose fit never saw the class. AUC and balanced accuracy leave ${it} out.`;
}

function cheaperRival({ aim }: Findings): string | null {
  if (!aim?.cheaper) return null;
  if (aim.rule.by === 'values') {
    const faultless = totalValue(aim.rule, { ...aim, found: aim.positives, alarms: 0 });
    return `At your values, ${quote(aim.cheaper.name)} clearly earns more: ${formatAmount(faultless - aim.cheaper.cost)}.`;
  }
  return `At your costs, ${quote(aim.cheaper.name)} is clearly cheaper: it costs ${formatTotalCost(aim.cheaper.cost)}.`;
}

/** The weightiest first. */
const CHECKS: [Caveat['code'], (findings: Findings) => string | null][] = [
  ['cheaper-rival', cheaperRival],
  ['more-accurate-loser', moreAccurateLoser],
  ['little-evidence', littleEvidence],
  ['unjudged-classes', leftOutClasses],
  ['thin-classes', thinClasses],
  ['yardstick-wins', yardstickWins],
];

export function caveatsOf(findings: Findings): Caveat[] {
  const { aim, models, metrics, ranks } = findings;
  const [{ index, againstGuess }] = ranks;
  // No cut-off helps a model that loses to guessing.
  const isMoot = aim !== null || againstGuess === 'worse' || models[index].isGuess;
  const missed = isMoot ? null : missedClass(models[index], metrics[index]);
  const others = CHECKS.flatMap(([code, check]) => {
    const message = check(findings);
    return message === null ? [] : [{ code, message }];
  });
  return missed ? [missed, ...others] : others;
}
