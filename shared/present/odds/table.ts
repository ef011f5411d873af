import { groups } from 'd3-array';
import { ABSENT, formatCount, quoteList, sentences } from '../../core/format';
import type { Unit } from '../../core/work/units';
import type { Effect, OddsRatios } from '../../explain/odds/odds-ratios';
import type { Coefficient } from '../../models/parts';
import { coefficientsCaption, formatP } from '../coefficients';
import type { CaptionedGrid } from '../grid';
import {
  describeOutcome,
  describeSide,
  describeWhere,
  formatOdds,
  hasManyClasses,
  inUnits,
  isCurved,
  isDropped,
  isPenalised,
} from './ratios';

/** A row's comparison; its crude ratio and interval; its adjusted ratio and interval; and p. */
type Line = [string, string, string, string, string, string];

function ratioCells(row: Coefficient | null, effect: Effect, units: Unit[]): [string, string] {
  if (!row) return [ABSENT, ''];
  const { estimate, interval, unbounded } = inUnits(row, effect, units);
  if (unbounded) return [estimate > 0 ? '∞' : '0', ''];
  const [ratio, ...ends] = formatOdds([estimate, ...(interval ?? [])]);
  return [ratio, ends.join(' to ')];
}

/** A category starts with its baseline. */
function blockLines(effects: Effect[], odds: OddsRatios, units: Unit[]): Line[] {
  const [first] = effects;
  if (isCurved(first)) {
    const adjusted = effects.every((effect) => isDropped(effect, odds)) ? 'dropped' : ABSENT;
    return [['a curve', ABSENT, '', adjusted, '', '']];
  }
  const lines = effects.map((effect): Line => {
    const { sides, where, crude, adjusted } = effect;
    const compared = sides.map((side) => describeSide(side, units)).join(' × ');
    const ratio: [string, string] = isDropped(effect, odds)
      ? ['dropped', '']
      : ratioCells(adjusted, effect, units);
    return [
      where.length > 0 ? `${compared}, ${describeWhere(effect)}` : compared,
      ...ratioCells(crude, effect, units),
      ...ratio,
      adjusted.p === null ? '' : formatP(adjusted.p),
    ];
  });
  const [side] = first.sides;
  if (first.sides.length > 1 || side.is !== 'level') return lines;
  return [
    [`${side.baseline ?? 'an average level'} (baseline)`, first.crude ? '1' : ABSENT, '', '1', '', ''],
    ...lines,
  ];
}

function captionOf(odds: OddsRatios, listed: Effect[]): string {
  const { effects, slopes, crudeSkipped } = odds;
  const byFirth = [...new Set(listed.filter(({ crude }) => crude?.firth).map(({ block }) => block))];
  const rows = listed.map(({ adjusted }) => adjusted);
  return sentences(
    `${describeOutcome({ ...odds, effects: listed })}.`,
    listed.some(({ crude }) => crude) &&
      'A crude ratio takes its feature alone, and an adjusted one holds the others fixed.',
    listed.some(({ crude, where }) => crude && where.length > 0) &&
      'A “where” applies only to the adjusted ratio.',
    crudeSkipped && 'This table is too large for crude ratios.',
    odds.isRefitted &&
      'The model predicts with a penalty, which would pull these ratios towards 1, so they come from a fit without it.',
    coefficientsCaption({ ...odds, rows, finite: true }),
    byFirth.length > 0 &&
      `The crude ratios of ${quoteList(byFirth)} are by Firth’s method, since some rows are separated.`,
    listed.some((effect) => effect.sides.length > 1 && !isCurved(effect)) &&
      'An interaction’s ratio multiplies that of either of its features.',
    listed.some(isCurved) && 'A curve has no single odds ratio.',
    effects.length < slopes &&
      `The ${formatCount(effects.length)} strongest of ${formatCount(slopes)} are listed.`,
  );
}

/** Crude beside adjusted, feature by feature. A column appears only where its numbers exist. */
export function oddsTable(odds: OddsRatios, units: Unit[], listed: Effect[] = odds.effects): CaptionedGrid {
  const rows = groups(
    listed,
    (effect) => effect.class,
    ({ block }) => block,
  ).flatMap(([name, blocks]) =>
    blocks
      .flatMap(([block, own]) =>
        blockLines(own, odds, units).map((line, at) => [at === 0 ? block : '', ...line]),
      )
      .map((cells, at) => [at === 0 ? name : '', ...cells]),
  );
  const manyClasses = hasManyClasses({ ...odds, effects: listed });
  const head = [
    'Class',
    'Feature',
    'Level or step',
    'Crude',
    '95% interval',
    isPenalised(odds) ? 'Adjusted, penalised' : 'Adjusted',
    '95% interval',
    'p',
  ];
  const isShown = (column: number): boolean =>
    column === 0 ? manyClasses : column === 5 || rows.some((cells) => ![ABSENT, ''].includes(cells[column]));
  const shown = [...head.keys()].filter(isShown);
  return {
    title: 'Odds ratios',
    caption: captionOf(odds, listed),
    grid: {
      head: shown.map((column) => head[column]),
      rows: rows.map((cells) => shown.map((column) => cells[column])),
      nameColumns: manyClasses ? 3 : 2,
    },
  };
}
