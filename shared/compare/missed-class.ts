import { least, max } from 'd3-array';
import { formatPercent, quote } from '../core/format';
import type { Metrics } from '../metrics/metrics';
import { foundInTopFifth } from '../metrics/top-fifth';
import type { Caveat, ScoredModel } from './types';

/** A recall up to this is "almost none". */
const LOW_RECALL = 0.25;
const DEFAULT_CUTOFF = 0.5;

/**
 * On a rare class that an accurate model hardly finds. At the cut-off that nobody chose, that is to be expected, and
 * what counts is how well the model ranks the rows. It gives shares, which hold under survey weights too.
 */
export function missedClass({ name, scored, ranking, rule }: ScoredModel, metrics: Metrics): Caveat | null {
  const { accuracy, classes, rows, unjudged = [] } = metrics;
  const commonest = max(classes, (scores) => scores.rows) ?? 0;
  const isRare = (scores: Metrics['classes'][number]): boolean => 2 * scores.rows <= commonest;
  const judged = classes.filter((scores) => !unjudged.includes(scores.class));
  const low = judged.filter(({ recall }) => recall !== null && recall <= LOW_RECALL);
  const missed = low.some(isRare) ? least(low, ({ recall }) => recall) : undefined;
  if (!missed || accuracy <= 0.5) return null;

  const share = formatPercent(missed.rows / rows);
  const isPositive = classes.length === 2 && classes[scored.positive] === missed;
  const found = isPositive ? foundInTopFifth(ranking, metrics, scored.positive) : null;
  if (found !== null && rule.cutoff === DEFAULT_CUTOFF) {
    const message = `The model’s likeliest fifth of the rows holds about ${Math.round(100 * found)}% of ${quote(missed.class)}. The class is rare (${share}), so few rows pass a cut-off of 0.5.`;
    return { code: 'rare-class', message, note: true };
  }
  const advice =
    classes.length > 2
      ? 'Rank by balanced accuracy, or merge the other classes so that you can set a cut-off.'
      : `To find more, ${isPositive ? '' : 'make it the positive class, and '}lower the cut-off.`;
  const finding = `${quote(name)} finds ${missed.recall ? `only ${formatPercent(missed.recall)}` : 'none'} of ${quote(missed.class)}. Its accuracy of ${formatPercent(accuracy)} hides that${isRare(missed) ? `, since the class is only ${share} of all` : ''}.`;
  const lookFor = classes.length === 2 && !isPositive;
  return {
    code: 'missed-class',
    message: `${finding} ${advice}`,
    finding,
    ...(lookFor && {
      remedy: { label: `Look for ${quote(missed.class)}`, task: { positive: missed.class } },
    }),
  };
}
