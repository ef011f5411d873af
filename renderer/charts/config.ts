import {
  BarController,
  BarElement,
  Chart,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  Tooltip,
  type ChartConfiguration,
  type ChartDataset,
  type LinearScaleOptions,
  type Point,
  type Scale,
  type ScaleOptions,
} from 'chart.js';
import { max, range, ticks } from 'd3-array';
import { formatCount } from '@shared/core/format';
import { shortNames } from '@shared/core/short-names';
import { dateTicks } from '@shared/present/figures/date-ticks';
import type { Axis, Figure, Series } from '@shared/present/figures/figure';
import { valueOn } from '@shared/present/figures/numbers';
import { translucent, type Theme } from './theme';

Chart.register(
  BarController,
  BarElement,
  LineController,
  LineElement,
  PointElement,
  LinearScale,
  LogarithmicScale,
  Filler,
  Tooltip,
);

export type FigureConfig = ChartConfiguration<'line' | 'bar', Point[]>;

const FONT_SIZE = 11;
/** More than these may overlap, and are translucent. */
const FEW_POINTS = 30;
const LONGEST_TICK = { narrow: 12, usual: 30, wide: 46 };
const LETTER_WIDTH = 5.6;
const TITLE_LETTER_WIDTH = 5.2;
/** An upright title may reach this far past the ends of its axis. */
const OVERHANG = 12;
/** The ticks, their padding and a title. */
const AXIS_MARGIN = 28;
/** A logarithmic axis of fewer decades has ticks between the powers of ten. */
const FEW_DECADES = 2.5;
const YEARS = { from: 1500, to: 2200 };
const tickNumber = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 10 });
const shortNumber = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 6 });

/** `all` are the axis's ticks. Where they may be years, none has a separator of thousands. */
export function formatTick(value: number, all: number[]): string {
  if (all.every((tick) => tick >= YEARS.from && tick <= YEARS.to)) return String(value);
  const size = Math.abs(value);
  if (size >= 1e15 || (size < 1e-5 && size > 0))
    return Number(value.toPrecision(3)).toExponential().replace('e+', 'e');
  return (size >= 1e5 ? shortNumber : tickNumber).format(value + 0);
}

function pointsOf({ kind, x, y }: Series): Point[] {
  const points = x.map((at, index): Point => ({ x: at, y: y[index] }));
  // A point without a y breaks the line.
  if (kind === 'ranges')
    return points.flatMap((point, index) => (index % 2 === 0 ? [point] : [point, { x: point.x, y: null }]));
  if (kind !== 'histogram') return points;
  const tops = y.flatMap((height, bin) => [
    { x: x[bin], y: height },
    { x: x[bin + 1], y: height },
  ]);
  return [{ x: x[0], y: 0 }, ...tops, { x: x[y.length], y: 0 }];
}

function lineOpacity({ kind, ink, faint }: Series): number {
  if (faint) return ink === 'muted' && kind !== 'ranges' ? 0.35 : 0.6;
  return kind === 'histogram' ? 0.6 : 1;
}

function fillOpacity({ kind, x }: Series): number {
  if (kind === 'histogram') return 0.22;
  return kind === 'points' && x.length > FEW_POINTS ? 0.65 : 1;
}

function pointRadius({ kind, x, large }: Series): number {
  if (large) return 5;
  if (kind !== 'points' && kind !== 'joined-points') return 0;
  return x.length > 300 ? 2 : 3;
}

function datasetOf(series: Series, theme: Theme): ChartDataset<'line' | 'bar', Point[]> {
  const { kind, ink, faint, dashed } = series;
  const colour = theme.colourOf(ink);
  if (kind === 'bars') {
    return {
      type: 'bar',
      label: series.name,
      data: pointsOf(series),
      backgroundColor: translucent(colour, 0.85),
      indexAxis: 'y',
      maxBarThickness: 22,
    };
  }
  if (kind === 'area') {
    const backgroundColor = translucent(colour, 0.15);
    return {
      label: series.name,
      data: pointsOf(series),
      fill: 'shape',
      backgroundColor,
      borderWidth: 0,
      pointRadius: 0,
    };
  }

  return {
    label: series.name,
    data: pointsOf(series),
    showLine: kind !== 'points',
    fill: kind === 'histogram' && 'origin',
    borderColor: translucent(colour, lineOpacity(series)),
    backgroundColor: translucent(colour, fillOpacity(series)),
    borderWidth: faint || (dashed && ink === 'muted') || kind === 'histogram' ? 1 : 1.75,
    borderDash: dashed ? [4, 4] : [],
    borderJoinStyle: 'round',
    pointStyle: theme.markerOf(ink),
    pointRadius: pointRadius(series),
    pointBorderWidth: 0,
    pointHoverRadius: 4,
    clip: 6,
  };
}

/** Chart.js counts its ticks from an axis's end, which is seldom a round number. */
function roundTicks(min: number, max: number, { log, whole }: Pick<Axis, 'log' | 'whole'>): number[] {
  if (log && max > 4 * min) {
    const digits = Math.log10(max / min) < FEW_DECADES ? [1, 2, 5] : [1];
    return range(Math.floor(Math.log10(min)), Math.log10(max) + 1e-9)
      .flatMap((power) => digits.map((digit) => Number(`${digit}e${power}`)))
      .filter((value) => value >= min * (1 - 1e-9) && value <= max * (1 + 1e-9));
  }
  return ticks(min, max, 5).filter((value) => !whole || Number.isInteger(value));
}

/** Each name in about `most` letters, of which its count keeps all that it needs. */
function labelsOf(names: string[], counts: (number | undefined)[], most: number): string[] {
  const endings = counts.map((count) => (count === undefined ? '' : ` (${formatCount(count)})`));
  const room = most - (max(endings, ({ length }) => length) ?? 0);
  return shortNames(names, Math.max(LONGEST_TICK.narrow, room)).map(
    (name, at) => name + (endings.at(at) ?? ''),
  );
}

function scaleOf(
  { title, log, min, max, whole, date, names, counts, wide }: Axis,
  theme: Theme,
): ScaleOptions<'linear'> {
  const font = { family: theme.font, size: FONT_SIZE };
  let dates: Map<number, string> | undefined;
  let labels: string[] | undefined;
  return {
    type: log ? 'logarithmic' : 'linear',
    reverse: names !== undefined,
    min: names ? -0.5 : min,
    max: names ? names.length - 0.5 : max,
    title: { display: title !== '', text: title, color: theme.text, font, padding: 2 },
    grid: { color: names ? 'transparent' : theme.grid, offset: false, tickLength: 4, tickColor: theme.axis },
    border: { color: theme.axis },
    afterBuildTicks(scale) {
      if (date) dates = dateTicks(scale.min, scale.max);
      // Chart.js gives an axis half of the width at most, and clips what is longer.
      const room = Math.floor((scale.chart.width / 2 - AXIS_MARGIN) / LETTER_WIDTH);
      const most = Math.min(room, wide ? LONGEST_TICK.wide : LONGEST_TICK.usual);
      labels = names && labelsOf(names, counts ?? [], most);
      if (names) scale.ticks = names.map((_, value) => ({ value }));
      else if (dates) scale.ticks = [...dates.keys()].map((value) => ({ value }));
      else scale.ticks = roundTicks(scale.min, scale.max, { log, whole }).map((value) => ({ value }));
    },
    // Chart.js would squeeze a title that is longer than its axis, or cut off both its ends.
    beforeFit(scale: Scale<LinearScaleOptions>) {
      const length = scale.isHorizontal() ? scale.maxWidth : scale.maxHeight + OVERHANG;
      [scale.options.title.text] = shortNames(
        [title],
        Math.max(LONGEST_TICK.narrow, Math.floor(length / TITLE_LETTER_WIDTH)),
      );
    },
    ticks: {
      color: theme.text,
      font,
      padding: 4,
      maxRotation: 0,
      autoSkip: !names,
      callback(_, at, all) {
        const values = all.map(({ value }) => value);
        return labels ? labels[values[at]] : (dates?.get(values[at]) ?? formatTick(values[at], values));
      },
    },
  } as ScaleOptions<'linear'>;
}

/** At least `usual`, and enough for a line to each name on its axis. */
export function heightOf({ y }: Figure, usual: number): number {
  return Math.max(usual, 50 + 17 * (y.names?.length ?? 0));
}

/** Pure, so that the screen and the PDF draw the same thing. */
export function configOf(figure: Figure, theme: Theme): FigureConfig {
  const stacked = figure.series.some(({ kind }) => kind === 'bars');
  const hasPoints = figure.series.some(({ kind }) => kind === 'points');
  return {
    type: 'line',
    data: { datasets: figure.series.map((series) => datasetOf(series, theme)) },
    options: {
      animation: false,
      // `parsing` stays on: without it Chart.js takes every series to be sorted by x.
      maintainAspectRatio: false,
      layout: { padding: { top: 6, right: 8 } },
      interaction: { mode: 'nearest', intersect: false, axis: 'xy' },
      scales: {
        x: {
          ...scaleOf(figure.x, theme),
          stacked,
          bounds: stacked ? 'ticks' : 'data',
          grace: hasPoints ? '4%' : 0,
        },
        y: { ...scaleOf(figure.y, theme), stacked, offset: false },
      },
      plugins: {
        tooltip: {
          displayColors: false,
          titleFont: { family: theme.font },
          bodyFont: { family: theme.font },
          filter: (_, index) => index === 0,
          callbacks: {
            title: (items) => items.at(0)?.dataset.label ?? '',
            label({ parsed, datasetIndex, dataIndex }) {
              const { kind, bands } = figure.series[datasetIndex];
              const band = kind === 'points' ? bands?.[dataIndex] : undefined;
              return [
                `${figure.x.title}: ${band ?? valueOn(figure.x, parsed.x ?? 0)}`,
                `${figure.y.title}: ${valueOn(figure.y, parsed.y ?? 0)}`,
              ];
            },
          },
        },
      },
    },
  };
}
