import { max, sum } from 'd3-array';
import type { Confusion } from '@shared/metrics/decision';
import type { Correlations } from '@shared/explore/types';
import { formatCount, formatFixed } from '@shared/core/format';
import type { Ink } from '@shared/present/figures/figure';
import { type Drawing, drawText } from './drawing';
import { translucent } from './theme';

interface HeatMap {
  title: string;
  rows: string[];
  columns: string[];
  sides?: { rows: string; columns: string };
  cell: (row: number, column: number) => { text: string; ink: Ink; strength: number };
}

const LETTER = 6.4;
const LONGEST_LABEL = 170;
const SIDE = 18;

function heatMap({ title, rows, columns, sides, cell }: HeatMap): Drawing {
  const roomFor = (names: string[]): number =>
    Math.min(LONGEST_LABEL, LETTER * (max(names, (name) => name.length) ?? 0)) + 10;
  const side = sides ? SIDE : 0;
  const left = roomFor(rows) + side;
  return {
    title,
    legend: [],
    width: left + Math.max(300, Math.min(96, Math.max(38, 640 / columns.length)) * columns.length),
    height: 110 + Math.max(26, Math.min(56, 420 / rows.length)) * rows.length,
    draw(context, width, height, theme) {
      const across = (width - left) / columns.length;
      const upright = roomFor(columns) - 8 > across;
      const bottom = (upright ? Math.min(roomFor(columns), height / 3) : 22) + side;
      const down = (height - bottom) / rows.length;
      rows.forEach((name, row) => {
        drawText(context, theme, name, left - 8, (row + 0.5) * down, {
          align: 'right',
          room: left - side - 8,
          size: Math.min(11, down),
        });
        columns.forEach((_, column) => {
          const { text, ink, strength } = cell(row, column);
          context.fillStyle =
            strength > 0 ? translucent(theme.colourOf(ink), 0.05 + 0.55 * strength) : theme.grid;
          context.fillRect(left + column * across + 1, row * down + 1, across - 2, down - 2);
          const size = Math.min(13, down - 5, (1.65 * across) / Math.max(5, text.length));
          if (size >= 8)
            drawText(context, theme, text, left + (column + 0.5) * across, (row + 0.5) * down, {
              size,
              colour: theme.strongText,
            });
        });
      });
      columns.forEach((name, column) => {
        const style = upright ? ({ upright, align: 'right', room: bottom - side - 8 } as const) : {};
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

export function correlationDrawing({ features, values }: Correlations): Drawing {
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
        strength: count === 0 ? 0 : 0.15 + (0.6 * count) / sum(confusion[row]),
      };
    },
  });
}
