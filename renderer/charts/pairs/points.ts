import { max, pairs, range, sort, sum, ticks } from 'd3-array';
import { shareAlong } from '@shared/explore/axis';
import type { PairFeature, PairPlot } from '@shared/explore/types';
import { formatTick } from '../config';
import { drawText } from '../drawing';
import { traceShape } from '../shapes';
import { translucent, type Theme } from '../theme';
import { AXIS_LEFT, eachPoint, type Panel } from './panels';

const TICK_DIGIT = 6;
const TICK_HEIGHT = 12;
/** A lower panel has smaller titles. */
const LOW_PANEL = 70;

function pointRadius(plot: PairPlot, panel: Panel): number {
  return Math.max(
    1.3,
    Math.min(4, panel.width / 58, (1.1 * panel.width) / Math.sqrt(8 * plot.labels.length)),
  );
}

/** About `count` round values; on a skewed feature's axis, powers of ten. */
function ticksOf({ min, max, codes, knee }: PairFeature, count: number): number[] {
  if (knee === undefined) return codes ? range(min + 0.5, max) : ticks(min, max, count);
  const [first, last] = [Math.ceil(Math.log10(Math.max(min, knee))), Math.floor(Math.log10(max))];
  const powers = range(first, last + 1, Math.ceil((last + 1 - first) / count)).map((power) => 10 ** power);
  return min === 0 ? [0, ...powers] : powers;
}

/** About `count` round values, or fewer where their labels, each as long as `sizeOf` says, would touch. */
function ticksAlong(
  feature: PairFeature,
  length: number,
  count: number,
  sizeOf: (tick: number) => number,
): number[] {
  const values = ticksOf(feature, count);
  const room = max(values, sizeOf) ?? 0;
  const touch = pairs(values).some(
    ([a, b]) => length * (shareAlong(feature, b) - shareAlong(feature, a)) < room,
  );
  return count >= 2 && touch ? ticksAlong(feature, length, count - 1, sizeOf) : values;
}

const tickWidth = (tick: number): number => TICK_DIGIT * (formatTick(tick, [tick]).length + 1);

function drawAxes(context: CanvasRenderingContext2D, plot: PairPlot, panel: Panel, theme: Theme): void {
  const { left, top, width, height } = panel;
  context.strokeStyle = translucent(theme.axis, 0.7);
  context.lineWidth = 1;
  context.strokeRect(left, top, width, height);
  const title = { weight: 500, colour: theme.strongText, among: plot.features.map(({ name }) => name) };
  if (panel.showsX) {
    const feature = plot.features[panel.x];
    const across = ticksAlong(feature, width, Math.max(3, width / 70), tickWidth);
    for (const tick of across) {
      const x = panel.toX(tick);
      if (x > left + 6 && x < left + width - 6)
        drawText(context, theme, formatTick(tick, across), x, top + height + 10, { size: 10 });
    }
    drawText(context, theme, feature.name, left + width / 2, top + height + 27, { ...title, room: width });
  }
  if (!panel.showsY) return;
  const feature = plot.features[panel.y];
  const isDensity = panel.x === panel.y;
  const upwards = isDensity ? [] : ticksAlong(feature, height, Math.max(3, height / 50), () => TICK_HEIGHT);
  for (const tick of upwards) {
    // A label at the frame would touch one of the next panel's.
    const y = Math.min(Math.max(panel.toY(tick), top + 3), top + height - 3);
    drawText(context, theme, formatTick(tick, upwards), left - 4, y, {
      align: 'right',
      size: 10,
      room: AXIS_LEFT - 18,
    });
  }
  drawText(context, theme, isDensity && panel.showsX ? 'Density' : feature.name, 7, top + height / 2, {
    ...title,
    upright: true,
    size: height < LOW_PANEL ? 10 : 11,
    room: height + 4,
  });
}

function drawDensities(context: CanvasRenderingContext2D, plot: PairPlot, panel: Panel, theme: Theme): void {
  const { densities } = plot.features[panel.x];
  const tallest = max(densities, ({ y }) => max(y)) || 1;
  const floor = panel.top + panel.height;
  densities.forEach(({ x, y }, label) => {
    if (x.length === 0) return;
    const colour = theme.colourOf({ class: plot.classes[label] });
    context.beginPath();
    x.forEach((at, index) =>
      context[index === 0 ? 'moveTo' : 'lineTo'](
        panel.toX(at),
        floor - (0.92 * panel.height * y[index]) / tallest,
      ),
    );
    context.strokeStyle = colour;
    context.lineWidth = 1.4;
    context.stroke();
    context.lineTo(panel.toX(x[x.length - 1]), floor);
    context.lineTo(panel.toX(x[0]), floor);
    context.fillStyle = translucent(colour, 0.16);
    context.fill();
  });
}

/** Axes, densities and rows. Rows outside a brush fade. */
export function drawPoints(
  context: CanvasRenderingContext2D,
  plot: PairPlot,
  panels: Panel[],
  brushed: Uint8Array | null,
  theme: Theme,
): void {
  const inks = plot.classes.map((name) => ({ class: name }));
  const [markers, colours] = [
    inks.map(theme.markerOf),
    inks.map((ink) => translucent(theme.colourOf(ink), 0.85)),
  ];
  // A rare class is drawn last, so that the others do not hide it.
  const commonestFirst = sort(plot.classes.keys(), (k) => -sum(plot.labels, (label) => Number(label === k)));
  const faded = translucent(theme.colourOf('muted'), 0.22);
  for (const panel of panels) {
    drawAxes(context, plot, panel, theme);
    if (panel.x === panel.y) drawDensities(context, plot, panel, theme);
    const radius = pointRadius(plot, panel);
    // One fill for a class is many times quicker than one for each row.
    const fillRows = (colour: string, passes: (row: number) => boolean): void => {
      context.beginPath();
      eachPoint(
        plot,
        panel,
        (row, x, y) => passes(row) && traceShape(context, markers[plot.labels[row]], x, y, radius),
      );
      context.fillStyle = colour;
      context.fill();
    };
    if (brushed) fillRows(faded, (row) => brushed[row] === 0);
    for (const k of commonestFirst)
      fillRows(colours[k], (row) => plot.labels[row] === k && brushed?.[row] !== 0);
  }
}

/** A ring around each row that passes. */
export function drawRings(
  context: CanvasRenderingContext2D,
  plot: PairPlot,
  panels: Panel[],
  passes: (row: number) => boolean,
  colour: string,
  width: number,
): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  for (const panel of panels) {
    const radius = pointRadius(plot, panel) + 1 + width;
    context.beginPath();
    eachPoint(plot, panel, (row, x, y) => passes(row) && traceShape(context, 'circle', x, y, radius));
    context.stroke();
  }
}
