import type { Marker } from './theme';

/** A row's marker, or the key of a line. */
export type Shape = Marker | 'line' | 'dashed';
type Polygon = [across: number, down: number][];

function box(left: number, right: number, halfHeight: number): Polygon {
  return [
    [left, -halfHeight],
    [right, -halfHeight],
    [right, halfHeight],
    [left, halfHeight],
  ];
}

/** How far a shape reaches from its centre, where the circle has a radius of 1. */
export const REACH = 1.25;

export const POLYGONS: Record<Exclude<Shape, 'circle'>, Polygon[]> = {
  triangle: [
    [
      [0, -1.2],
      [1.15, 0.85],
      [-1.15, 0.85],
    ],
  ],
  rect: [box(-0.88, 0.88, 0.88)],
  rectRot: [
    [
      [0, -REACH],
      [REACH, 0],
      [0, REACH],
      [-REACH, 0],
    ],
  ],
  line: [box(-REACH, REACH, 0.3)],
  dashed: [box(-REACH, -0.25, 0.25), box(0.25, REACH, 0.25)],
};

/** Adds a shape to the current path. */
export function traceShape(
  context: CanvasRenderingContext2D,
  shape: Shape,
  x: number,
  y: number,
  radius: number,
): void {
  if (shape === 'circle') {
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
    return;
  }
  for (const corners of POLYGONS[shape]) {
    corners.forEach(([across, down], corner) =>
      context[corner === 0 ? 'moveTo' : 'lineTo'](x + across * radius, y + down * radius),
    );
    context.closePath();
  }
}
