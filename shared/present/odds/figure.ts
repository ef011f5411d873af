import { extent, groups, sort } from 'd3-array';
import { formatCount, sentences } from '../../core/format';
import type { Unit } from '../../core/work/units';
import type { Effect, OddsRatios } from '../../explain/odds/odds-ratios';
import type { Figure, Series } from '../figures/figure';
import {
  describeOutcome,
  describeSide,
  hasManyClasses,
  inUnits,
  isCurved,
  isDropped,
  isPenalised,
  strongest,
} from './ratios';

const MOST_DRAWN = 20;
/** A longer name leaves out its baseline, so that its own level is not cut. */
const LONGEST_NAME = 44;
/** The axis ends at a ratio of about a million, and a longer interval runs off it. */
const FURTHEST_LOG_ODDS = 14;
/** The room beyond the outermost marks, as a share of their span. */
const MARGIN = 0.04;

function nameOf({ block, sides, where }: Effect, units: Unit[]): string {
  const names = sides.map((side) => {
    if (side.is !== 'level') return `${side.feature}, ${describeSide(side, units)}`;
    const own = block.endsWith(`: ${side.level}`) ? block : `${side.feature}: ${side.level}`;
    const versus = `${own} vs ${side.baseline}`;
    const hasRoom =
      own !== block && sides.length === 1 && side.baseline !== null && versus.length <= LONGEST_NAME;
    return hasRoom ? versus : own;
  });
  return names.join(' × ') + (where.length > 0 ? ' *' : '');
}

/** The adjusted odds ratios, largest first, on a logarithmic axis with a line at 1. */
export function oddsFigure(odds: OddsRatios, units: Unit[], listed: Effect[] = odds.effects): Figure {
  const drawable = listed.filter(
    (effect) =>
      !isCurved(effect) &&
      !isDropped(effect, odds) &&
      !effect.adjusted.unbounded &&
      Math.abs(inUnits(effect.adjusted, effect, units).estimate) < FURTHEST_LOG_ODDS,
  );
  const marks = sort(
    strongest(drawable, MOST_DRAWN).map((effect) => ({ effect, ...inUnits(effect.adjusted, effect, units) })),
    ({ estimate }) => -estimate,
  ).map((mark, place) => ({ ...mark, place }));
  const shown = { ...odds, effects: listed };
  const frame = {
    title: isPenalised(odds) ? 'Adjusted odds ratios, pulled towards 1 by a penalty' : 'Adjusted odds ratios',
    caption: sentences(
      `${describeOutcome(shown)}${marks.some(({ interval }) => interval) ? ', with 95% intervals' : ''}. To the right of 1 they rise.`,
      marks.some(({ effect }) => effect.sides[0].is === 'level') &&
        'A level is compared with its feature’s baseline.',
      marks.some(({ effect }) => effect.where.length > 0) &&
        'A ratio marked * is part of an interaction, and holds only at one value of the other feature.',
      (marks.length < drawable.length || odds.effects.length < odds.slopes) &&
        `These are the ${formatCount(marks.length)} strongest.`,
    ),
  };
  if (marks.length === 0)
    return {
      ...frame,
      x: { title: 'Odds ratio' },
      y: { title: 'Term' },
      series: [],
      empty: 'No term has an odds ratio to draw.',
    };

  const within = (logOdds: number): number =>
    Math.max(-FURTHEST_LOG_ODDS, Math.min(FURTHEST_LOG_ODDS, logOdds));
  const [low = 0, high = 0] = extent(
    [0, ...marks.flatMap(({ estimate, interval }) => interval ?? estimate)],
    within,
  );
  const margin = MARGIN * (high - low || 1);
  const many = hasManyClasses(shown);
  const series = groups(marks, (mark) => mark.class).flatMap(([name, own]): Series[] => {
    const ink = many ? { class: name } : 'accent';
    const ranged = own.filter(({ interval }) => interval);
    const points: Series = {
      name: many ? name : 'Odds ratio',
      kind: 'points',
      ink,
      large: true,
      unlisted: !many,
      x: own.map(({ estimate }) => Math.exp(estimate)),
      y: own.map(({ place }) => place),
    };
    const x = ranged
      .flatMap(({ interval }) => interval ?? [])
      .map((end) => Math.exp(Math.max(low - margin, Math.min(high + margin, end))));
    const y = ranged.flatMap(({ place }) => [place, place]);
    return x.length > 0
      ? [points, { name: '95% interval', kind: 'ranges', ink, unlisted: true, x, y }]
      : [points];
  });
  return {
    ...frame,
    x: { title: 'Odds ratio', log: true, min: Math.exp(low - margin), max: Math.exp(high + margin) },
    y: {
      title: '',
      names: marks.map(({ effect }) => nameOf(effect, units) + (many ? ` (${effect.class})` : '')),
      wide: true,
    },
    series: [
      ...series,
      {
        name: 'No effect',
        kind: 'line',
        ink: 'muted',
        dashed: true,
        unlisted: true,
        x: [1, 1],
        y: [-0.5, marks.length - 0.5],
      },
    ],
  };
}
