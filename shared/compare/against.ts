import { formatCount, quote } from '../core/format';
import { RANK_BY, scoreName } from './rank-by';
import type { Comparison, Rank } from './types';

export interface Against {
  message: string;
  standing: 'better' | 'tied' | 'worse';
}

const LEADS = {
  better: 'Clearly better than',
  tied: 'No clear difference from',
  worse: 'Clearly worse than',
};

/**
 * How the first of two compared models stands to the second. `among` has the standings of the two in the ranking of
 * all models, which asks for more evidence.
 */
export function describeAgainst(
  { by, ranks }: Comparison,
  other: string,
  among: { models: number; standings: Rank['standing'][] },
): Against | null {
  const [own, theirs] = ranks.toSorted((a, b) => a.index - b.index);
  const [, second] = ranks;
  if (!second.behind) return null;
  const standing = second.standing === 'tied' ? 'tied' : second === own ? 'worse' : 'better';
  const format = (value: number | null): string => RANK_BY[by].format(value);
  const sign = (second === own) === RANK_BY[by].lowerIsBetter ? 1 : -1;
  const [low, high] = second.behind.interval.map((end) => sign * end).sort((a, b) => a - b);
  const stricter =
    standing !== 'tied' && among.standings[second.index] !== 'worse'
      ? ` Compare shows no clear difference, because it allows for luck among all ${formatCount(among.models)} models.`
      : '';
  const message = `${LEADS[standing]} ${quote(other)}: the held-out ${scoreName(by)} is ${format(own.score)} against ${format(theirs.score)}, and the change has a 95% interval of ${format(low)} to ${format(high)}.${stricter}`;
  return { message, standing };
}
