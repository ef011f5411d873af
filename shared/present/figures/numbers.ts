import { formatNumber } from '../../core/format';
import { formatDate } from '../../table/table';
import type { Grid } from '../grid';
import type { Axis, Figure } from './figure';

export function valueOn(axis: Axis, value: number): string {
  if (axis.date) return formatDate(value);
  return (
    axis.names?.[Math.round(value)] ?? (Number.isInteger(value) ? String(value) : formatNumber(value, 4))
  );
}

/** All that a chart draws, as a table. */
export function figureGrid({ x, y, series }: Figure): Grid {
  const rows = series.flatMap((line) =>
    line.y.map((height, at) => {
      const across =
        line.kind === 'histogram'
          ? `${valueOn(x, line.x[at])} to ${valueOn(x, line.x[at + 1])}`
          : valueOn(x, line.x[at]);
      return [line.name, across, valueOn(y, height)];
    }),
  );
  return { head: ['Series', x.title, y.title], rows, nameColumns: 1 };
}
