import type { AnimationFrame } from '@shared/explain/surfaces/types';
import type { PairPlot } from '@shared/explore/types';
import type { Drawing } from '../drawing';
import type { LegendEntry } from '../legend-keys';
import { translucent, type Theme } from '../theme';
import { layOutPanels, type Pair, type Panel } from './panels';
import { drawPoints, drawRings } from './points';
import { bandSurface, drawBoundaries, leadersOf, paintSurface } from './surfaces';

export interface PairScene {
  plot: PairPlot;
  only: Pair | null;
  brushed: Uint8Array | null;
  /** A model at one iteration, with the side of its grids. */
  fit: { frame: AnimationFrame; size: number } | null;
}

export function classLegend(classes: string[]): LegendEntry[] {
  return classes.map((name) => ({ name, kind: 'points', ink: { class: name } }));
}

export function drawSurfaces(
  context: CanvasRenderingContext2D,
  { plot, fit }: PairScene,
  panels: Panel[],
  theme: Theme,
  asVectors: boolean,
): void {
  if (!fit) return;
  for (const surface of fit.frame.surfaces) {
    const own = panels.filter(({ x, y }) => Math.min(x, y) === surface.x && Math.max(x, y) === surface.y);
    if (own.length === 0) continue;
    const leaders = leadersOf(surface, fit.size, plot.classes);
    for (const panel of own) {
      (asVectors ? bandSurface : paintSurface)(context, leaders, panel, theme);
      drawBoundaries(context, leaders, panel, theme);
    }
  }
}

export function drawMistakes(
  context: CanvasRenderingContext2D,
  { plot, fit, brushed }: PairScene,
  panels: Panel[],
  theme: Theme,
): void {
  if (fit)
    drawRings(
      context,
      plot,
      panels,
      (row) => fit.frame.wrong[row] === 1 && brushed?.[row] !== 0,
      translucent(theme.strongText, 0.8),
      1,
    );
}

export function pairDrawing(scene: PairScene, title: string, asVectors: boolean = false): Drawing {
  return {
    title,
    legend: classLegend(scene.plot.classes),
    width: 720,
    height: 640,
    draw(context, width, height, theme) {
      const panels = layOutPanels(scene.plot, width, height, scene.only);
      drawSurfaces(context, scene, panels, theme, asVectors);
      drawPoints(context, scene.plot, panels, scene.brushed, theme);
      drawMistakes(context, scene, panels, theme);
    },
  };
}
