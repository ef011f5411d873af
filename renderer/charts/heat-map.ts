import { max, sum } from 'd3-array';
import { formatCount, formatFixed } from '@shared/core/format';
import type { Correlations } from '@shared/explore/types';
import type { Confusion } from '@shared/metrics/decision';
import type { Ink } from '@shared/present/figures/figure';
import { drawText, type Drawing } from './drawing';
import { translucent } from './theme';

interface HeatMap {
  title: string;
  rows: string[];
  columns: string[];
  sides?: { rows: string; columns: string };
  cell: (row: number, column: number) => { text: string; ink: Ink; strength: number };
}

interface HeatMapDrawing extends Drawing {
  /** One of the two is out of range for a place among the labels. */
  cellAt: (x: number, y: number, width: number, height: number) => [row: number, column: number];
}

const LETTER = 6.4;
const LONGEST_LABEL = 170;
const SIDE = 18;
const SMALLEST_LABEL = 10;

function heatMap({ title, rows, columns, sides, cell }: HeatMap): HeatMapDrawing {
  const roomFor = (names: string[]): number =>
    Math.min(LONGEST_LABEL, LETTER * (max(names, (name) => name.length) ?? 0)) + 10;
  const side = sides ? SIDE : 0;
  const left = roomFor(rows) + side;
  function layOut(
    width: number,
    height: number,
  ): { across: number; down: number; bottom: number; upright: boolean } {
    const across = (width - left) / columns.length;
    const upright = roomFor(columns) - 8 > across;
    const bottom = (upright ? Math.min(roomFor(columns), height / 3) : 22) + side;
    return { across, down: (height - bottom) / rows.length, bottom, upright };
  }
  return {
    title,
    legend: [],
    width: left + Math.max(300, Math.min(96, Math.max(38, 640 / columns.length)) * columns.length),
    height: 110 + Math.max(26, Math.min(56, 420 / rows.length)) * rows.length,
    cellAt(x, y, width, height) {
      const { across, down } = layOut(width, height);
      return [Math.floor(y / down), Math.floor((x - left) / across)];
    },
    draw(context, width, height, theme) {
      const { across, down, bottom, upright } = layOut(width, height);
      // Where names would overlap, every so many have one.
      const [rowStep, columnStep] = [down, across].map((side) =>
        side < SMALLEST_LABEL ? Math.ceil((1.4 * SMALLEST_LABEL) / side) : 1,
      );
      // Cells too small for their numbers need no gaps, and bear the whole strength of a colour.
      const [gap, deepest] = Math.min(across, down) < SMALLEST_LABEL ? [0, 1.25] : [1, 0.55];
      rows.forEach((name, row) => {
        if (row % rowStep === Math.floor(rowStep / 2))
          drawText(context, theme, name, left - 8, (row + 0.5) * down, {
            align: 'right',
            room: left - side - 8,
            among: rows,
            size: Math.min(11, down * rowStep),
          });
        columns.forEach((_, column) => {
          const { text, ink, strength } = cell(row, column);
          context.fillStyle =
            strength > 0
              ? translucent(theme.colourOf(ink), Math.min(1, 0.05 + deepest * strength))
              : theme.grid;
          context.fillRect(left + column * across + gap, row * down + gap, across - 2 * gap, down - 2 * gap);
          const size = Math.min(13, down - 5, (1.65 * across) / Math.max(5, text.length));
          if (size >= 8)
            drawText(context, theme, text, left + (column + 0.5) * across, (row + 0.5) * down, {
              size,
              colour: theme.strongText,
            });
        });
      });
      columns.forEach((name, column) => {
        if (column % columnStep !== Math.floor(columnStep / 2)) return;
        const style = upright
          ? ({ upright, align: 'right', room: bottom - side - 8, among: columns } as const)
          : {};
        drawText(
          context,
          theme,
          name,
          left + (column + 0.5) * across,
          height - bottom + (upright ? 6 : 12),
          style,
        );
      });
      if (!sides) return;
      drawText(context, theme, sides.rows, 7, (height - bottom) / 2, { upright: true });
      drawText(context, theme, sides.columns, (left + width) / 2, height - 7);
    },
  };
}

export function correlationDrawing({ features, values }: Correlations): HeatMapDrawing {
  return heatMap({
    title: 'Correlations',
    rows: features,
    columns: features,
    cell(row, column) {
      const value = values[row][column];
      return {
        text: value === null ? '–' : formatFixed(value, 2),
        ink: (value ?? 0) < 0 ? 'negative' : 'accent',
        strength: Math.abs(value ?? 0),
      };
    },
  });
}

export function confusionDrawing(classes: string[], confusion: Confusion, title: string): Drawing {
  const totals = confusion.map((counts) => sum(counts));
  return heatMap({
    title,
    rows: classes,
    columns: [...classes, 'Undecided'].slice(0, confusion[0].length),
    sides: { rows: 'True', columns: 'Predicted' },
    cell(row, column) {
      const count = confusion[row][column];
      const ink = row === column ? 'accent' : column === classes.length ? 'muted' : 'negative';
      return {
        text: formatCount(count),
        ink,
        strength: count === 0 ? 0 : 0.15 + (0.6 * count) / totals[row],
      };
    },
  });
}
