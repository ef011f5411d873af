import { greatest, least, max } from 'd3-array';
import { formatCount, formatPercent, plural, quote, quoteList } from '../core/format';
import { RANK_BY, scoreName } from './rank-by';
import type { Caveat } from './types';
import type { Findings } from './verdict';

/** A recall up to this is "almost none". */
export const LOW_RECALL = 0.25;
const FEW_ROWS = 100;
const FEW_GROUPS = 20;
const FEW_OF_CLASS = 10;
/** Scores are shown to this precision. */
const SMALLEST_SHOWN = 0.001;

function missedClass({ models, metrics, ranks: [{ index }] }: Findings): string | null {
  const { accuracy, classes, rows } = metrics[index];
  const commonest = max(classes, (scores) => scores.rows) ?? 0;
  const missed = least(
    classes.filter(
      (scores) => scores.recall !== null && scores.recall <= LOW_RECALL && 2 * scores.rows <= commonest,
    ),
    (scores) => scores.recall,
  );
  if (!missed || models[index].isGuess || accuracy <= 0.5) return null;
  const found = Math.round(missed.rows * (missed.recall ?? 0));
  const { positive } = models[index].scored;
  const advice =
    classes.length > 2
      ? 'Rank by balanced accuracy, or merge the other classes so that you can set a cut-off.'
      : `To find more, ${classes[positive] === missed ? 'lower' : 'raise'} the cut-off.`;
  return (
    `${quote(models[index].name)} finds ${found === 0 ? 'none' : `only ${formatCount(found)}`} of the ` +
    `${plural(missed.rows, 'row')} of ${quote(missed.class)}. Its accuracy of ${formatPercent(accuracy)} hides that, ` +
    `since they are only ${formatPercent(missed.rows / rows)} of the rows. ${advice}`
  );
}

function littleEvidence({ basis, metrics: [{ rows }], groups }: Findings): string | null {
  if (basis === 'training' || (rows >= FEW_ROWS && (groups === null || groups >= FEW_GROUPS))) return null;
  const few = groups !== null && groups < FEW_GROUPS ? plural(groups, 'group') : plural(rows, 'row');
  return `The scores rest on only ${few}, so a real difference between models could go unseen.`;
}

function thinClasses({ basis, metrics: [{ classes }] }: Findings): string | null {
  const thin = classes.filter(({ rows }) => rows < FEW_OF_CLASS).map((scores) => scores.class);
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

function tinyGaps({ by, models, ranks }: Findings): string | null {
  const close = ranks.filter(
    ({ standing, behind }) => standing === 'worse' && behind && behind.by < SMALLEST_SHOWN,
  );
  if (close.length === 0) return null;
  const names = quoteList(close.map(({ index }) => models[index].name));
  return `The gap in ${scoreName(by)} to ${names} is clear but under ${RANK_BY[by].format(SMALLEST_SHOWN)}, which may not matter in practice.`;
}

function moreAccurateLoser({ by, models, metrics, ranks: [best, ...rest] }: Findings): string | null {
  const loser = greatest(
    rest.filter(({ index, standing }) => standing === 'worse' && !models[index].isGuess),
    ({ index }) => metrics[index].accuracy,
  );
  if (
    !loser ||
    (by !== 'logLoss' && by !== 'brier') ||
    metrics[loser.index].accuracy <= metrics[best.index].accuracy
  )
    return null;
  const lead = `${quote(models[loser.index].name)} is right more often (${formatPercent(metrics[loser.index].accuracy)})`;
  if ((metrics[loser.index].balancedAccuracy ?? 0) < (metrics[best.index].balancedAccuracy ?? 0))
    return `${lead}, but at the expense of the rarer rows: its balanced accuracy is lower, and its probabilities are worse.`;
  return `${lead}, but its probabilities are worse, and those are what the ${scoreName(by)} judges. If only the predicted class matters, rank by accuracy or balanced accuracy.`;
}

function untestedGuess({ models, ranks }: Findings): string | null {
  if (ranks[0].standing === null || models.some(({ isGuess }) => isGuess)) return null;
  return 'Guessing is not among the models, so nothing shows whether they beat it. Add “Commonest class” to see.';
}

/** The weightiest first. */
const CHECKS: [Caveat['code'], (findings: Findings) => string | null][] = [
  ['missed-class', missedClass],
  ['more-accurate-loser', moreAccurateLoser],
  ['little-evidence', littleEvidence],
  ['thin-classes', thinClasses],
  ['yardstick-wins', yardstickWins],
  ['tiny-gaps', tinyGaps],
  ['untested-guess', untestedGuess],
];

export function caveatsOf(findings: Findings): Caveat[] {
  return CHECKS.flatMap(([code, check]) => {
    const message = check(findings);
    return message === null ? [] : [{ code, message }];
  });
}
