import { least } from 'd3-array';
import { quote } from '../core/format';
import { activeTerms } from '../core/work/term';
import type { Model } from '../core/work/work';
import { RANK_BY, scoreName } from './rank-by';
import type { Comparison } from './types';

/** Of the models with the same kind and settings, the one with the fewest other features and terms, but some. */
export function findCounterpart(model: Model, models: Model[], features: string[]): Model | undefined {
  const departures = (own: Model): string[] =>
    [...activeTerms(features, own), ...(own.without ?? []).filter((name) => features.includes(name))].map(
      (one) => JSON.stringify(one),
    );
  const own = departures(model);
  const distance = (other: Model): number => {
    const theirs = departures(other);
    return own.length + theirs.length - 2 * own.filter((one) => theirs.includes(one)).length;
  };
  const isAlike = ({ kind, settings }: Model): boolean =>
    kind === model.kind &&
    Object.keys({ ...settings, ...model.settings }).every((key) => settings[key] === model.settings[key]);
  return least(
    models.filter((other) => isAlike(other) && distance(other) > 0),
    distance,
  );
}

/** How the first of two compared models stands to the second. */
export function describeAgainst(
  { by, ranks }: Comparison,
  other: string,
): { message: string; standing: 'better' | 'tied' | 'worse' } | null {
  const [own, theirs] = ranks.toSorted((a, b) => a.index - b.index);
  const [, second] = ranks;
  if (!second.behind) return null;
  const standing = second.standing === 'tied' ? 'tied' : second === own ? 'worse' : 'better';
  const format = (value: number | null): string => RANK_BY[by].format(value);
  const sign = (second === own) === RANK_BY[by].lowerIsBetter ? 1 : -1;
  const [low, high] = second.behind.interval.map((end) => sign * end).sort((a, b) => a - b);
  const lead = {
    better: 'Clearly better than',
    tied: 'No clear difference from',
    worse: 'Clearly worse than',
  }[standing];
  const message = `${lead} ${quote(other)}: the held-out ${scoreName(by)} is ${format(own.score)} against ${format(theirs.score)}, and the change has a 95% interval of ${format(low)} to ${format(high)}.`;
  return { message, standing };
}
