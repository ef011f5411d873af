import { BasicPlatform, Chart } from 'chart.js';
import { Context } from 'svgcanvas';
import type { FigureConfig } from './config';

/** Runs canvas drawing code against an SVG, which stays sharp at any zoom and keeps its text selectable. */
export function drawSvg(
  width: number,
  height: number,
  draw: (context: CanvasRenderingContext2D) => void,
): SVGSVGElement {
  const context = new Context({ width, height });
  context.canvas = { width, height, style: {}, getContext: () => context };
  draw(context as unknown as CanvasRenderingContext2D);
  const svg = context.getSvg();
  svg.setAttribute('viewBox', `0 0 ${width} ${height}`);
  return svg;
}

export function chartSvg(config: FigureConfig, width: number, height: number): SVGSVGElement {
  let chart: Chart<'line'> | undefined;
  const svg = drawSvg(width, height, (context) => {
    const options = { ...config.options, responsive: false, devicePixelRatio: 1, events: [] };
    chart = new Chart(context.canvas, { ...config, platform: BasicPlatform, options });
  }).cloneNode(true) as SVGSVGElement;
  chart?.destroy();
  return svg;
}
