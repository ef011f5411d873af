import { group } from 'd3-array';
import { formatCount, formatFixed, formatNumber, plural, quote, sentences } from '../core/format';
import { LIMITS } from '../core/limits';
import {
  INTERCEPT,
  type Coefficient,
  type Coefficients,
  type IntervalSource,
  type Parts,
} from '../models/parts';
import { gridOf, type Grid } from './grid';

const MOST_CLASS_COLUMNS = 6;

const SHRUNK_LEVELS =
  'In a category of many levels, each is compared with an average level, and a rare one is pulled towards that average.';

export const INTERVAL_CAPTIONS: Record<IntervalSource, string> = {
  wald: '95% Wald intervals, and two-sided p-values.',
  'firth-wald': 'Firth’s bias-reduced estimates, with 95% Wald intervals and two-sided p-values.',
  'none-tuned':
    'There are many terms for these rows, so a tuned penalty pulls the estimates towards zero, and they have no intervals or p-values.',
  'penalized-wald':
    'Approximate 95% intervals, from the curvature at the optimum. The penalty pulls the estimates towards zero, so there are no p-values.',
  'shrunk-levels': `${SHRUNK_LEVELS} The other terms have approximate 95% intervals. For p-values, set the penalty to 0, which pools the rare levels.`,
  credible: 'Posterior means and standard deviations, with central 95% credible intervals.',
  'none-separation':
    'The classes are separable, so no finite estimates exist: these are where the fit stopped, and their sizes mean nothing.',
  'none-lasso':
    'The penalty chose these terms and pulls them towards zero, so there are no intervals or p-values.',
  'none-too-many-weights': `Intervals are not computed for more than ${formatCount(LIMITS.denseParameters)} weights.`,
  'none-shrunk-levels': `${SHRUNK_LEVELS} For intervals, set the penalty to 0, which pools the rare levels.`,
  'none-not-identified':
    'There are no intervals, because the data leave some combination of the weights open.',
  'none-gradient-ascent':
    'The weights after the last iteration. For intervals, use logistic regression run to convergence.',
};

export interface CaptionedCoefficients extends Omit<Coefficients, 'intervals'> {
  caption: string;
}

/** Where the estimates and their intervals come from. */
export function coefficientsCaption({ rows, intervals, groups, survey }: Coefficients): string {
  const lacking = groups !== undefined && rows.some(({ se, unbounded }) => se === null && !unbounded);
  return sentences(
    INTERVAL_CAPTIONS[intervals],
    survey &&
      `The estimates are weighted. Their robust errors allow for the survey weights, but not for strata${groups === undefined ? ' or, without a group column, for clusters' : ''}.`,
    groups !== undefined && `The errors are cluster-robust over ${plural(groups, 'group')}.`,
    lacking && 'A term that rests on one group has no interval.',
    rows.some(({ unbounded }) => unbounded) &&
      'A term marked ∞ separates some rows, and has no finite estimate.',
  );
}

function formatEstimate({ estimate, unbounded }: Coefficient): string {
  return unbounded ? `${estimate < 0 ? '-' : ''}∞` : formatNumber(estimate, 4);
}

export function formatP(p: number): string {
  return p < 0.0001 ? '<0.0001' : formatFixed(p, 4);
}

export function describeOdds({ rows, against, ordered }: CaptionedCoefficients): string {
  if (ordered)
    return 'The change in the log-odds of a higher class, at any cut, for one more unit of a term. Each intercept is a cut-point: the log-odds of lying below it where every term is 0.';
  if (against === null)
    return 'The change in each class’s score for one more unit of a term; only the differences between classes matter.';
  const subject = rows.every((row) => row.class === rows[0].class) ? quote(rows[0].class) : 'each class';
  return `The change in the log-odds of ${subject} against ${quote(against)} for one more unit of a term.`;
}

/** Where the intervals come from, what is left out, and how well the coefficients fit. */
export function describeCoefficients(
  { rows, caption, total = rows.length }: CaptionedCoefficients & { total?: number },
  { logLikelihood, aic }: Pick<Parts, 'logLikelihood' | 'aic'>,
): string {
  const intercepts = rows.filter(({ term }) => term === INTERCEPT).length;
  return sentences(
    caption,
    rows.length < total &&
      `Intercepts aside, the ${formatCount(rows.length - intercepts)} strongest of ${formatCount(total - intercepts)} are listed; the model’s export has them all.`,
    logLikelihood !== undefined && `The training log-likelihood is ${formatFixed(logLikelihood)}.`,
    aic !== undefined && `AIC is ${formatFixed(aic, 2)}.`,
  );
}

/** Bare estimates read best with a column for each class. */
function estimatesByClass(rows: Coefficient[]): Grid | null {
  const classes = [...new Set(rows.map((row) => row.class))];
  const byTerm = [...group(rows, (row) => row.term)];
  if (classes.length > MOST_CLASS_COLUMNS || byTerm.length * classes.length !== rows.length) return null;
  const cells = byTerm.map(([term, own]) => [term, ...own.map((row) => formatNumber(row.estimate, 4))]);
  return { head: ['Term', ...classes], rows: cells, nameColumns: 1 };
}

/** A column appears only where its numbers exist. */
export function coefficientGrid({ rows }: CaptionedCoefficients): Grid {
  const hasIntervals = rows.some((row) => row.interval);
  const manyClasses = rows.some((row) => row.class !== rows[0].class);
  const byClass = manyClasses && !hasIntervals && estimatesByClass(rows);
  if (byClass) return byClass;
  return gridOf(
    rows,
    [
      manyClasses && { head: 'Class', cell: (row) => row.class },
      { head: 'Term', cell: ({ term }) => term },
      { head: 'Estimate', cell: formatEstimate },
      rows.some(({ se }) => se !== null) && {
        head: 'Std. error',
        cell: ({ se }) => (se === null ? null : formatNumber(se)),
      },
      hasIntervals && {
        head: '95% interval',
        cell: ({ interval }) => interval?.map((end) => formatNumber(end)).join(' to '),
      },
      rows.some(({ p }) => p !== null) && { head: 'p', cell: ({ p }) => (p === null ? null : formatP(p)) },
    ],
    manyClasses ? 2 : 1,
  );
}
