import { formatFixed, formatNumber, plural, sentences } from '../../core/format';
import type { OddsRatios } from '../../explain/odds/odds-ratios';
import type { TestKind } from '../../explain/odds/tests';
import { formatP } from '../coefficients';
import { gridOf, type CaptionedGrid } from '../grid';

const TEST_CAPTIONS: Record<TestKind, string> = {
  'likelihood-ratio': 'Likelihood-ratio tests of each feature, given the others (type II).',
  'penalized-likelihood-ratio':
    'Firth’s penalised likelihood-ratio tests of each feature, given the others (type II).',
  wald: 'Wald tests of each feature, given the others (type II), since likelihood ratios would take too long on this table.',
  'cluster-wald':
    'Cluster-robust Wald tests of each feature, given the others (type II). A likelihood ratio would take the rows of a group to be independent.',
  'survey-wald':
    'Survey-weighted Wald tests of each feature, given the others (type II). A likelihood ratio does not hold under survey weights.',
  'none-penalty': 'There are no tests, because a penalty pulls the estimates towards zero.',
  'none-bayesian':
    'A Bayesian fit has no tests. To weigh a feature, compare this model with a copy that leaves it out.',
  'none-not-at-optimum':
    'There are no tests, because they need the one best fit that logistic regression finds.',
  'none-too-large': 'This table is too large for tests of whole features.',
};

/** The usual rule of thumb (Peduzzi and others, 1996). */
const ENOUGH_EVENTS = 10;

function describeEvents({ events, slopes }: OddsRatios): string {
  const each = events / slopes;
  const counted = `${plural(events, 'training row')} outside the commonest class, for ${plural(slopes, 'slope')}`;
  return `There are ${formatFixed(each, 1)} events per parameter (${counted})${each < ENOUGH_EVENTS ? `, which is under the usual ${ENOUGH_EVENTS}` : ''}.`;
}

function captionOf(odds: OddsRatios, isTested: boolean): string {
  const { tests, testKind, inflationOf, effects } = odds;
  const inflated = tests.some(({ inflation }) => inflation !== null);
  const interacts = effects.some(({ sides }) => sides.length > 1);
  return sentences(
    TEST_CAPTIONS[testKind],
    isTested && interacts && 'A feature is tested without its interactions.',
    !testKind.startsWith('none') &&
      tests.some(({ test }) => !test) &&
      'A feature that rests on too few groups, or has no finite estimate, has no test.',
    inflated &&
      `Variance inflation (VIF)${inflationOf === 'terms' ? ', taken here from the terms alone,' : ''} is 1 where the other features say nothing of this one; over 5 per term, they say much the same.`,
    inflated && interacts && 'An interaction raises it by its nature.',
    describeEvents(odds),
  );
}

/** The test and the variance inflation of each feature. It has no rows where there is neither. */
export function testsTable(odds: OddsRatios): CaptionedGrid {
  const { tests } = odds;
  const isTested = tests.some(({ test }) => test);
  const isF = tests.some(({ test }) => test?.residualDf !== undefined);
  const inflated = tests.some(({ inflation }) => inflation !== null);
  const grid = gridOf(
    tests,
    [
      { head: 'Feature', cell: ({ block }) => block },
      isTested && {
        head: isF ? 'F' : 'Chi-square',
        cell: ({ test }) => test && formatFixed(test.statistic, 2),
      },
      isTested && { head: 'df', cell: ({ test }) => test && String(test.df) },
      isF && { head: 'Residual df', cell: ({ test }) => test && formatFixed(test.residualDf ?? null, 1) },
      isTested && { head: 'p', cell: ({ test }) => test && formatP(test.p) },
      inflated && { head: 'VIF', cell: ({ inflation }) => formatNumber(inflation) },
      inflated &&
        tests.some(({ terms }) => terms > 1) && {
          head: 'VIF per term',
          cell: ({ inflation, terms }) => formatNumber(inflation && inflation ** (1 / terms)),
        },
    ],
    1,
  );
  return {
    title: isTested ? 'Tests of whole features' : 'Overlap of the features',
    caption: captionOf(odds, isTested),
    grid: isTested || inflated ? grid : { ...grid, rows: [] },
  };
}
