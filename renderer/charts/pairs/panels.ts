import { shareAlong } from '@shared/explore/axis';
import type { PairFeature, PairPlot } from '@shared/explore/types';

/** A pair of features by their place in the plot; the same twice on the diagonal. */
export interface Pair {
  x: number;
  y: number;
}

export interface Panel extends Pair {
  left: number;
  top: number;
  width: number;
  height: number;
  /** Whether it is on the outside, and so carries that axis. */
  showsX: boolean;
  showsY: boolean;
  toX: (value: number) => number;
  toY: (value: number) => number;
}

export const AXIS_LEFT = 54;
const AXIS_BOTTOM = 36;
const GAP = 7;
const JITTER = 0.6;
/** Keeps the outermost points off the frame. */
const INSET = 0.0125;

function inset(share: number): number {
  return INSET + (1 - 2 * INSET) * share;
}

function scale(feature: PairFeature, start: number, length: number): (value: number) => number {
  return (value) => start + length * (feature.max > feature.min ? inset(shareAlong(feature, value)) : 0.5);
}

/** Every pair or, given `only`, that one alone. */
export function layOutPanels(
  { features }: PairPlot,
  fullWidth: number,
  fullHeight: number,
  only: Pair | null,
): Panel[] {
  const count = only ? 1 : features.length;
  const width = (fullWidth - AXIS_LEFT - GAP * count) / count;
  const height = (fullHeight - AXIS_BOTTOM - GAP * count) / count;
  return Array.from({ length: count * count }, (_, index) => {
    const [column, row] = [index % count, Math.floor(index / count)];
    const { x, y } = only ?? { x: column, y: row };
    const [left, top] = [AXIS_LEFT + column * (width + GAP), GAP + row * (height + GAP)];
    const [toX, toY] = [scale(features[x], left, width), scale(features[y], top + height, -height)];
    return { x, y, left, top, width, height, showsX: row === count - 1, showsY: column === 0, toX, toY };
  });
}

/**
 * Where a place on a surface's grid lies on the panel. As in d3-contour and in a bitmap, point `i` is at `i + 0.5`;
 * the first is the feature's minimum and the last its maximum. Above the diagonal the grid is mirrored.
 */
export function gridToPanel(
  { x, y, left, top, width, height }: Panel,
  size: number,
): (first: number, second: number) => [x: number, y: number] {
  const shareOf = (place: number): number => inset((place - 0.5) / (size - 1));
  return (first, second) => [
    left + width * shareOf(x < y ? first : second),
    top + height * (1 - shareOf(x < y ? second : first)),
  ];
}

export function panelAt(panels: Panel[], x: number, y: number): Panel | undefined {
  return panels.find(
    ({ left, top, width, height }) =>
      x >= left - 3 && x <= left + width + 3 && y >= top - 3 && y <= top + height + 3,
  );
}

/**
 * The value at which a row is drawn. Rows with one code would hide each other, so they are spread around it, by
 * multiples of a number that is irrational and differs from feature to feature.
 */
export function drawnValue({ features }: PairPlot, feature: number, row: number): number {
  const { values, codes } = features[feature];
  return codes
    ? values[row] + JITTER * (((row * row * Math.sqrt(feature + Math.PI)) % 1) - 0.5)
    : values[row];
}

/** Calls back with the place of each drawn row that has both of the panel's values. */
export function eachPoint(
  plot: PairPlot,
  panel: Panel,
  visit: (row: number, x: number, y: number) => void,
): void {
  if (panel.x === panel.y) return;
  for (let row = 0; row < plot.labels.length; row++) {
    const [across, down] = [drawnValue(plot, panel.x, row), drawnValue(plot, panel.y, row)];
    if (!Number.isNaN(across + down)) visit(row, panel.toX(across), panel.toY(down));
  }
}
