import { range } from 'd3-array';
import { contours } from 'd3-contour';
import { FULL_PROBABILITY, type Surface } from '@shared/explain/surfaces/types';
import { channelsOf, translucent, type Theme } from '../theme';
import { gridToPanel, type Panel } from './panels';

/** The opacity of a class's colour where it is certain; the rows must still stand out against it. */
const DEEPEST = 0.36;
const BANDS = 8;

/** A surface's likeliest class at each point, its probability, and its lead over the next. */
interface Leaders {
  size: number;
  classes: string[];
  top: Uint8Array;
  /** From 0 where all classes are as likely, to 1 where the likeliest is certain. */
  certainty: Float32Array;
  /** Class `k`'s probability less the best of the others'. */
  leadOf: (k: number) => number[];
}

export function leadersOf({ probabilities }: Surface, size: number, classes: string[]): Leaders {
  const points = size * size;
  const [top, best, second] = [new Uint8Array(points), new Float32Array(points), new Float32Array(points)];
  for (let k = 0; k < classes.length; k++) {
    for (let at = 0; at < points; at++) {
      const probability = probabilities[k * points + at] / FULL_PROBABILITY;
      second[at] = Math.max(second[at], Math.min(best[at], probability));
      if (probability > best[at]) {
        top[at] = k;
        best[at] = probability;
      }
    }
  }
  const even = 1 / classes.length;
  const certainty = best.map((probability) => Math.max(0, (probability - even) / (1 - even)));
  const leadOf = (k: number): number[] =>
    range(points).map((at) =>
      top[at] === k ? best[at] - second[at] : probabilities[k * points + at] / FULL_PROBABILITY - best[at],
    );
  return { size, classes, top, certainty, leadOf };
}

function clamp(value: number, start: number, length: number): number {
  return Math.min(start + length, Math.max(start, value));
}

/** Adds to the path the outline of where `values` is above 0; with `open`, without its parts along the frame. */
function traceAboveZero(
  context: CanvasRenderingContext2D,
  values: number[],
  size: number,
  panel: Panel,
  open: boolean,
): void {
  const toPanel = gridToPanel(panel, size);
  const onFrame = ([x, y]: number[]): boolean => Math.min(x, y) <= 0.01 || Math.max(x, y) >= size - 0.01;
  for (const ring of contours().size([size, size]).contour(values, 1e-9).coordinates.flat()) {
    ring.forEach(([x, y], index) => {
      const skips = index === 0 || (open && (onFrame(ring[index]) || onFrame(ring[index - 1])));
      const [across, down] = toPanel(x, y);
      // The outer half cells of a coarse grid reach past the panel.
      context[skips ? 'moveTo' : 'lineTo'](
        clamp(across, panel.left, panel.width),
        clamp(down, panel.top, panel.height),
      );
    });
  }
}

/** Where the likeliest class changes; with two classes, the 0.5 contour. */
export function drawBoundaries(
  context: CanvasRenderingContext2D,
  leaders: Leaders,
  panel: Panel,
  theme: Theme,
): void {
  context.beginPath();
  // The last class's borders are all some other's too.
  for (const k of [...new Set(leaders.top)].slice(0, -1))
    traceAboveZero(context, leaders.leadOf(k), leaders.size, panel, true);
  context.strokeStyle = translucent(theme.strongText, 0.55);
  context.lineWidth = 1;
  context.stroke();
}

const tile = document.createElement('canvas');

/** As a smoothed bitmap, which is quick enough to animate. */
export function paintSurface(
  context: CanvasRenderingContext2D,
  { size, classes, top, certainty }: Leaders,
  panel: Panel,
  theme: Theme,
): void {
  const colours = classes.map((name) => channelsOf(theme.colourOf({ class: name })));
  const image = new ImageData(size, size);
  top.forEach((k, at) => {
    image.data.set(colours[k], 4 * at);
    image.data[4 * at + 3] = 255 * DEEPEST * certainty[at];
  });
  if (tile.width !== size) Object.assign(tile, { width: size, height: size });
  tile.getContext('2d')?.putImageData(image, 0, 0);
  const toPanel = gridToPanel(panel, size);
  const [[x, y], first, second] = [toPanel(0, 0), toPanel(1, 0), toPanel(0, 1)];
  context.save();
  context.beginPath();
  context.rect(panel.left, panel.top, panel.width, panel.height);
  context.clip();
  context.transform(first[0] - x, first[1] - y, second[0] - x, second[1] - y, x, y);
  context.drawImage(tile, 0, 0);
  context.restore();
}

/** As stacked outlines, which stay sharp in a PDF. */
export function bandSurface(
  context: CanvasRenderingContext2D,
  leaders: Leaders,
  panel: Panel,
  theme: Theme,
): void {
  for (const k of new Set(leaders.top)) {
    const lead = leaders.leadOf(k);
    context.fillStyle = translucent(
      theme.colourOf({ class: leaders.classes[k] }),
      1 - (1 - DEEPEST) ** (1 / BANDS),
    );
    for (let band = 0.5; band < BANDS; band++) {
      context.beginPath();
      traceAboveZero(
        context,
        lead.map((own, at) => Math.min(own, leaders.certainty[at] - band / BANDS)),
        leaders.size,
        panel,
        false,
      );
      context.fill();
    }
  }
}
