import { BasicPlatform, Chart } from 'chart.js';
import type { Figure } from '@shared/present/figures/figure';
import { configOf, heightOf } from './config';
import { type Drawing, drawText, sizedContext } from './drawing';
import { type LegendKey, legendKeys } from './legend-keys';
import { traceShape } from './shapes';
import type { Theme } from './theme';

const MARGIN = 18;
const TITLE_HEIGHT = 28;
const LEGEND_LINE = 18;
const WIDEST_ENTRY = 260;

function placeLegend(
  keys: LegendKey[],
  width: number,
  theme: Theme,
): (LegendKey & { x: number; line: number })[] {
  const ruler = sizedContext(document.createElement('canvas'), 1, 1, 1);
  ruler.font = `12px ${theme.font}`;
  let [x, line] = [0, 0];
  return keys.map((key) => {
    const length = 28 + Math.min(WIDEST_ENTRY, ruler.measureText(key.name).width);
    if (x > 0 && x + length > width) [x, line] = [0, line + 1];
    x += length;
    return { ...key, x: x - length, line };
  });
}

/** The drawing under its title and over its legend. */
export function pictureOf(
  { title, legend, width, height, draw }: Drawing,
  theme: Theme,
  scale: number,
): HTMLCanvasElement {
  const placed = placeLegend(legendKeys(legend), width, theme);
  const legendHeight = placed.length === 0 ? 0 : 6 + LEGEND_LINE * (placed[placed.length - 1].line + 1);
  const [fullWidth, fullHeight] = [width + 2 * MARGIN, height + 2 * MARGIN + TITLE_HEIGHT + legendHeight];
  const canvas = document.createElement('canvas');
  const context = sizedContext(canvas, fullWidth, fullHeight, scale);
  context.fillStyle = theme.surface;
  context.fillRect(0, 0, fullWidth + 1, fullHeight + 1);
  context.translate(MARGIN, MARGIN);
  drawText(context, theme, title, 0, 8, {
    align: 'left',
    size: 15,
    weight: 600,
    colour: theme.strongText,
    room: width,
  });
  context.translate(0, TITLE_HEIGHT);
  draw(context, width, height, theme);
  for (const { name, ink, shape, x, line } of placed) {
    const y = height + 16 + line * LEGEND_LINE;
    if (ink) {
      context.fillStyle = theme.colourOf(ink);
      context.beginPath();
      traceShape(context, shape ?? theme.markerOf(ink), x + 5, y, 4);
      context.fill();
    }
    drawText(context, theme, name, ink ? x + 14 : x, y, {
      align: 'left',
      size: 12,
      colour: theme.strongText,
      room: WIDEST_ENTRY,
    });
  }
  return canvas;
}

export function figureDrawing(figure: Figure): Drawing {
  return {
    title: figure.title,
    legend: figure.series,
    width: 640,
    height: heightOf(figure, 380),
    draw(context, across, down, theme) {
      const canvas = Object.assign(document.createElement('canvas'), { width: across, height: down });
      const config = configOf(figure, theme);
      const options = { ...config.options, responsive: false, devicePixelRatio: context.getTransform().a };
      const chart = new Chart(canvas, { ...config, platform: BasicPlatform, options });
      context.drawImage(canvas, 0, 0, across, down);
      chart.destroy();
    },
  };
}

export function pngOf(canvas: HTMLCanvasElement): Promise<Blob> {
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('The picture is too large')))),
  );
}
