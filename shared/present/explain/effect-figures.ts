import { max, range, sort } from 'd3-array';
import { quote } from '../../core/format';
import type { Effect } from '../../explain/effects';
import type { Interaction } from '../../explain/interaction';
import type { BandRates } from '../../explore/rates';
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

export function effectsCaption(positive: string | null, subject: Subject): string {
  const chance = positive === null ? 'the class that moves most' : nameClass(positive, subject);
  return `The model’s chance of ${chance} keeps the other features as they are, so it can differ from the observed rate. Bars and bands are 95% intervals, and the grey steps along an axis show where the rows lie.`;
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
      ),
      { name: 'Rows', kind: 'histogram', ink: 'muted', faint: true, unlisted: true, x: edges, y: heights },
      ...(outline
        ? [{ name: '95% band', kind: 'area' as const, ink: 'accent' as const, unlisted: true, ...outline }]
        : []),
    ],
  };
}

function levelFigure(
  { probability, band, observed }: Effect,
  at: string[],
  x: Axis,
): Pick<Figure, 'x' | 'y' | 'series'> {
  const order = sort(at.keys(), (point) => -probability[point]);
  const names = order.map((point) => at[point]);
  const seen = observed.filter(({ name }) => names.includes(name));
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

/** It has no caption of its own, since `effectsCaption` serves any number of them. */
export function effectFigure(effect: Effect, subject: Subject): Figure {
  const { feature, at, probability, observed } = effect;
  const axis = chanceAxis(
    effect.class,
    subject,
    max([...probability, ...(effect.band?.flat() ?? []), ...observed.map(({ rate }) => rate)]) ?? 1,
  );
  return {
    title: feature,
    caption: '',
    ...(isNumbers(at) && at.length > 2
      ? numberFigure(effect, at, axis)
      : levelFigure(effect, at.map(String), axis)),
  };
}

export function interactionFigure(interaction: Interaction | null, subject: Subject): Figure {
  const title = 'The strongest interaction';
  if (!interaction) {
    const empty =
      'Among its strongest drivers, this model has no interaction to speak of: each changes the odds alike, whatever the others are.';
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
  const shown = classes.length === 2 ? [positive] : range(classes.length);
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
