import { sort } from 'd3-array';
import { formatFixed, formatList, formatNumber, quote } from '../../core/format';
import type { Unit } from '../../core/work/units';
import type { Effect, OddsRatios } from '../../explain/odds/odds-ratios';
import type { Side } from '../../explain/odds/sides';
import type { Coefficient } from '../../models/parts';

/** exp() leaves the range of a float near 709. */
const LARGEST_LOG_ODDS = 690;
const MOST_DECIMALS = 8;

const unitFormat = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 12 });

/** A ratio and the ends of its interval, with two decimals, or as many as it takes to tell them from 1 and from 0. */
export function formatOdds(logOdds: number[]): string[] {
  const zerosOf = (size: number): number => (size > 0 ? Math.floor(-Math.log10(size)) : 0);
  const decimals = Math.min(MOST_DECIMALS, Math.max(2, 1 + zerosOf(Math.max(...logOdds.map(Math.abs)))));
  return logOdds.map((own) => {
    if (Math.abs(own) > LARGEST_LOG_ODDS) return own > 0 ? '>1e299' : '<1e-299';
    const ratio = Math.exp(own);
    return ratio < 0.1 || ratio >= 100
      ? formatNumber(ratio, ratio < 1 ? 2 : 3)
      : formatFixed(ratio, decimals);
  });
}

/** Whether a penalty pulls the adjusted ratios towards 1. */
export function isPenalised({ intervals }: Pick<OddsRatios, 'intervals'>): boolean {
  return ['none-tuned', 'penalized-wald', 'none-lasso'].includes(intervals);
}

export function unitOf(side: Side, units: Unit[]): number {
  return side.is === 'number' ? (units.find(({ feature }) => feature === side.feature)?.per ?? side.unit) : 1;
}

/** The log-odds for a step of one chosen unit in each of the effect's numbers. */
export function inUnits(row: Coefficient, { sides }: Effect, units: Unit[]): Coefficient {
  const step = sides.reduce((product, side) => product * unitOf(side, units), 1);
  const { estimate, se, interval } = row;
  return {
    ...row,
    estimate: estimate * step,
    se: se === null ? null : se * step,
    interval: interval && [interval[0] * step, interval[1] * step],
  };
}

/** One function of a spline means nothing without the others. */
export function isCurved({ sides }: Effect): boolean {
  return sides.some(({ is }) => is === 'curve');
}

export function isDropped({ adjusted }: Effect, { intervals }: Pick<OddsRatios, 'intervals'>): boolean {
  return intervals === 'none-lasso' && adjusted.estimate === 0;
}

/** A level, or "per 10". */
export function describeSide(side: Side, units: Unit[]): string {
  if (side.is !== 'number') return side.is === 'level' ? side.level : 'a curve';
  const unit = unitOf(side, units);
  return `per ${unitFormat.format(unit)}${side.date ? ` day${unit === 1 ? '' : 's'}` : ''}`;
}

export function describeWhere({ where }: Effect): string {
  const conditions = where.map(({ feature, value }) => `${feature} is ${value}`);
  return `where ${formatList(conditions, Infinity)}`;
}

export function hasManyClasses({ effects }: OddsRatios): boolean {
  return effects.some((effect) => effect.class !== effects[0].class);
}

/** "The odds of “yes” against “no”". */
export function describeOutcome(odds: OddsRatios): string {
  if (odds.ordered) return 'The odds of a higher class, at any cut';
  return `The odds of ${hasManyClasses(odds) ? 'each class' : quote(odds.effects[0].class)} against ${quote(odds.against)}`;
}

/** The `most` effects that move the odds furthest over their own spread, in their order. */
export function strongest(effects: Effect[], most: number): Effect[] {
  const strongestFirst = sort(effects, ({ adjusted, scale }) => -Math.abs(adjusted.estimate * scale));
  const kept = new Set(strongestFirst.slice(0, most));
  return effects.filter((effect) => kept.has(effect));
}

/** Cut down to what a screen or a page can list. */
export function abridged(odds: OddsRatios, most: number): OddsRatios {
  const effects = strongest(odds.effects, most);
  const listed = new Set(effects.map(({ block }) => block));
  return { ...odds, effects, tests: odds.tests.filter(({ block }) => listed.has(block)) };
}
