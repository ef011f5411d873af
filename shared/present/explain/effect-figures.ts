import { max, range, sort } from 'd3-array';
import { formatCount, quote, quoteList } from '../../core/format';
import type { Effect } from '../../explain/effects';
import { MOST_PAIRED, type Interaction } from '../../explain/interaction';
import type { BandRates } from '../../explore/rates';
import { classesToJudge } from '../../metrics/scored';
import { MISSING_LEVEL } from '../../preprocess/coding';
import { compareNaturally } from '../../table/table';
import { estimateSeries } from '../figures/estimates';
import type { Axis, Figure, Series } from '../figures/figure';
import { nameClass, type Subject } from './chance';

const percents = (shares: number[]): number[] => shares.map((share) => 100 * share);
const isNumbers = (at: number[] | string[]): at is number[] => typeof at[0] === 'number';
/** Observed rates lie this far below the model's, in rows of the chart. */
const NUDGE = 0.28;
/** Of the chart. */
const SPREAD_HEIGHT = 0.12;
const SPREAD = {
  name: 'Rows',
  kind: 'histogram',
  ink: 'muted',
  faint: true,
  unlisted: true,
  unscaled: true,
} as const;

export function effectsCaption(positive: string | null, subject: Subject): string {
  const chance = positive === null ? 'the class that moves most' : nameClass(positive, subject);
  return `For the model’s chance of ${chance}, one feature is changed and the others stay as they are. An observed rate is of a band of rows, which differ in the others too, so a gap between the two is no sign of a bad fit. Bars and bands are 95% intervals, and the grey steps along an axis show where the rows lie.`;
}

function chanceAxis(name: string, subject: Subject, highest: number): Axis {
  const top = [1, 2, 5, 10, 20, 40, 60, 80].find((percent) => percent >= 100 * highest) ?? 100;
  return {
    title: subject.classes.length === 2 ? 'Chance (%)' : `${nameClass(name, subject)} (%)`,
    min: 0,
    max: top,
  };
}

function observedSeries(bands: Effect['observed'], places: number[], along: 'x' | 'y'): Series[] {
  const rates = bands.map(({ rate, interval }, at) => ({ place: places[at], value: rate, interval }));
  return estimateSeries({ name: 'Observed', ink: 'muted' }, rates, along);
}

function numberFigure(effect: Effect, at: number[], y: Axis): Pick<Figure, 'x' | 'y' | 'series'> {
  const { feature, kind, probability, band, spread } = effect;
  const edges = range(spread.length + 1).map(
    (bin) => at[0] + (bin * (at[at.length - 1] - at[0])) / spread.length,
  );
  const heights = spread.map((rows) => (SPREAD_HEIGHT * (y.max ?? 100) * rows) / Math.max(...spread));
  const observed = effect.observed.filter(({ median }) => median !== null);
  const outline = band && {
    x: [...at, ...at.toReversed()],
    y: percents([...band.map(([low]) => low), ...band.map(([, high]) => high).reverse()]),
  };
  return {
    x: { title: feature, date: kind === 'date', whole: at.every(Number.isInteger) },
    y,
    series: [
      { name: 'Model', kind: 'line', ink: 'accent', x: at, y: percents(probability) },
      ...observedSeries(
        observed,
        observed.map(({ median }) => median ?? 0),
        'x',
      ).map((series) => ({ ...series, bands: observed.map(({ name }) => name) })),
      { ...SPREAD, x: edges, y: heights },
      ...(outline
        ? [{ name: '95% band', kind: 'area' as const, ink: 'accent' as const, unlisted: true, ...outline }]
        : []),
    ],
  };
}

/** Levels keep their own order if they are mostly numbers or ranges, or if it is not just that of the alphabet. */
function haveOrder(levels: string[]): boolean {
  return (
    2 * levels.filter((level) => /\d/.test(level)).length > levels.length ||
    levels.some((level, at) => at > 0 && compareNaturally(levels[at - 1], level) > 0)
  );
}

function levelFigure(
  { probability, band, observed }: Effect,
  at: string[],
  x: Axis,
): Pick<Figure, 'x' | 'y' | 'series'> {
  const seen = observed.filter(({ name }) => at.includes(name));
  const own = seen.map(({ name }) => name);
  const order = haveOrder(own.filter((name) => name !== MISSING_LEVEL))
    ? sort(at.keys(), (point) => own.indexOf(at[point]))
    : sort(at.keys(), (point) => -probability[point]);
  const names = order.map((point) => at[point]);
  const counts = names.map((level) => seen.find(({ name }) => name === level)?.rows);
  return {
    x,
    y: { title: '', names, counts },
    series: [
      ...estimateSeries(
        { name: 'Model', ink: 'accent' },
        order.map((point, place) => ({
          place: place - NUDGE / 2,
          value: probability[point],
          interval: band?.[point],
        })),
        'y',
      ),
      ...observedSeries(
        seen,
        seen.map(({ name }) => names.indexOf(name) + NUDGE / 2),
        'y',
      ),
    ],
  };
}

/** Empty where all are shown. */
export function describeLeftOut({ at, levels }: Effect): string {
  return levels !== null && levels > at.length
    ? `Only the ${at.length} commonest of its ${formatCount(levels)} levels are compared.`
    : '';
}

/** `effectsCaption` says how to read any number of them. */
export function effectFigure(effect: Effect, subject: Subject): Figure {
  const { feature, at, probability } = effect;
  const observed = effect.observed.filter(
    ({ name, median }) => median !== null || at.map(String).includes(name),
  );
  const axis = chanceAxis(
    effect.class,
    subject,
    max([...probability, ...(effect.band?.flat() ?? []), ...observed.map(({ rate }) => rate)]) ?? 1,
  );
  return {
    title: feature,
    caption: describeLeftOut(effect),
    ...(isNumbers(at) && at.length > 2
      ? numberFigure(effect, at, axis)
      : levelFigure(effect, at.map(String), axis)),
  };
}

export function interactionFigure(
  interaction: Interaction | null,
  drivers: string[],
  subject: Subject,
): Figure {
  const title = 'The strongest interaction';
  if (!interaction) {
    const empty =
      drivers.length < 2
        ? 'Interactions are sought among the drivers, and this model has fewer than two.'
        : `No strong interaction was found among ${quoteList(drivers.slice(0, MOST_PAIRED))}. The model may still have a weaker one, or one among its other features.`;
    return { title, caption: '', x: { title: '' }, y: { title: '' }, series: [], empty };
  }
  const { feature, kind, by, curves } = interaction;
  const axis = chanceAxis(
    interaction.class,
    subject,
    max(curves.flatMap(({ probability }) => probability)) ?? 1,
  );
  const names = [...new Set(curves.flatMap(({ at }) => (isNumbers(at) ? [] : at)))].sort(compareNaturally);
  const series = curves.map(({ band, at, probability }, index): Series => {
    const look = { name: `${by}: ${band}`, ink: { series: index } };
    if (isNumbers(at)) return { ...look, kind: 'line', x: at, y: percents(probability) };
    return {
      ...look,
      kind: 'points',
      large: true,
      x: percents(probability),
      y: at.map((level) => names.indexOf(level)),
    };
  });
  return {
    title: `${title}: ${feature} × ${by}`,
    caption: `How the model’s chance of ${nameClass(interaction.class, subject)} follows ${quote(feature)} differs with ${quote(by)}.`,
    ...(names.length > 0
      ? { x: axis, y: { title: feature, names } }
      : { x: { title: feature, date: kind === 'date' }, y: axis }),
    series,
  };
}

/** With no model: of the positive class, or of each of more than two. */
export function ratesFigure(
  feature: string,
  bands: BandRates[],
  subject: Subject & { positive: number },
): Figure {
  const { classes, positive } = subject;
  const shown = classesToJudge(subject);
  const title =
    classes.length === 2 ? `Share of ${nameClass(classes[positive], subject)}` : 'Share of each class';
  return {
    title: `${title}, by ${feature}`,
    caption:
      'The observed rate in each band of rows, with its 95% interval. The number of rows is in brackets.',
    x: { title: `${title} (%)`, min: 0, ...(shown.length > 1 && { max: 100 }) },
    y: { title: feature, names: bands.map(({ name }) => name), counts: bands.map(({ rows }) => rows) },
    series: shown.flatMap((k, order) => {
      const nudge = (2 * NUDGE * (order - (shown.length - 1) / 2)) / shown.length;
      const rates = bands.map(({ classes: own }, place) => ({
        place: place + nudge,
        value: own[k].rate,
        interval: own[k].interval,
      }));
      return estimateSeries({ name: classes[k], ink: { class: classes[k] } }, rates, 'y');
    }),
  };
}
