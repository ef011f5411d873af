import { range } from 'd3-array';
import { formatNumber } from '../../core/format';
import { formatDate } from '../../table/table';
import type { Grid } from '../grid';
import type { Axis, Figure, Series } from './figure';

export function valueOn(axis: Axis, value: number): string {
  if (axis.date) return formatDate(value);
  return (
    axis.names?.[Math.round(value)] ?? (Number.isInteger(value) ? String(value) : formatNumber(value, 4))
  );
}

/** One value, or the two ends of a range. */
function spanOn(axis: Axis, values: number[]): string {
  return [...new Set(values.map((value) => valueOn(axis, value)))].join(' to ');
}

function rowsOf({ name, kind, x, y, bands }: Series, axes: Pick<Figure, 'x' | 'y'>): string[][] {
  const step = kind === 'ranges' ? 2 : 1;
  return range(0, y.length, step).map((at) => [
    name,
    bands?.[at / step] ?? spanOn(axes.x, x.slice(at, at + (kind === 'histogram' ? 2 : step))),
    spanOn(axes.y, y.slice(at, at + step)),
  ]);
}

/** All that a chart draws, as a table. */
export function figureGrid(figure: Figure): Grid {
  const rows = figure.series.flatMap((series) => (series.unscaled ? [] : rowsOf(series, figure)));
  return { head: ['Series', figure.x.title, figure.y.title], rows, nameColumns: 1 };
}
