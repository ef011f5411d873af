import { BasicPlatform, Chart } from 'chart.js';
import { Context } from 'svgcanvas';
import type { FigureConfig } from './config';

const ANCHORS: Record<CanvasTextAlign, string> = {
  left: 'start',
  start: 'start',
  center: 'middle',
  right: 'end',
  end: 'end',
};
const BASELINES: Partial<Record<CanvasTextBaseline, string>> = {
  top: 'text-before-edge',
  middle: 'central',
  bottom: 'text-after-edge',
};

/** The library reads a font by way of a style attribute, which the content security policy refuses. */
class SvgContext extends Context {
  override fillText(text: string, x: number, y: number): void {
    const { style } = document.createElement('span');
    style.font = this.font;
    const element = this.__createElement('text', {
      x,
      y,
      fill: this.fillStyle,
      'font-family': style.fontFamily,
      'font-size': style.fontSize,
      'font-weight': style.fontWeight,
      'text-anchor': ANCHORS[this.textAlign],
      'dominant-baseline': BASELINES[this.textBaseline] ?? 'alphabetic',
    });
    element.textContent = text;
    this.__applyTransformation(element);
    this.__closestGroupOrSvg().append(element);
  }
}

/** Runs canvas drawing code against an SVG, which stays sharp at any zoom and keeps its text selectable. */
export function drawSvg(
  width: number,
  height: number,
  draw: (context: CanvasRenderingContext2D) => void,
): SVGSVGElement {
  const context = new SvgContext({ width, height });
  context.canvas = { width, height, style: {}, getContext: () => context };
  draw(context as unknown as CanvasRenderingContext2D);
  const svg = context.getSvg();
  svg.setAttribute('viewBox', `0 0 ${width} ${height}`);
  return svg;
}

export function chartSvg(config: FigureConfig, width: number, height: number): SVGSVGElement {
  let chart: Chart<'line' | 'bar'> | undefined;
  const drawn = drawSvg(width, height, (context) => {
    const options = { ...config.options, responsive: false, devicePixelRatio: 1, events: [] };
    // Without `segment` Chart.js strokes a Path2D, which this canvas ignores. Without any tension it snaps
    // a line to whole pixels, which shows when a PDF is enlarged. Both are too slow to leave on for the screen.
    const data = {
      datasets: config.data.datasets.map((dataset) => ({ ...dataset, segment: {}, tension: 1e-6 })),
    };
    chart = new Chart(context.canvas, { ...config, data, platform: BasicPlatform, options });
  });
  // Destroying a chart wipes its canvas.
  const svg = drawn.cloneNode(true) as SVGSVGElement;
  chart?.destroy();
  return svg;
}
