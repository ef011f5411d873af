import { fitName } from './fit-name';
import type { LegendEntry } from './legend-keys';
import type { Theme } from './theme';

/** A chart that can be drawn at any size on any 2D context: the screen's, a picture's or the report's. */
export interface Drawing {
  title: string;
  legend: LegendEntry[];
  /** Of its picture, in CSS pixels. */
  width: number;
  height: number;
  draw: (context: CanvasRenderingContext2D, width: number, height: number, theme: Theme) => void;
}

interface TextStyle {
  align?: CanvasTextAlign;
  size?: number;
  weight?: number;
  colour?: string;
  /** Reads from the bottom upwards. */
  upright?: boolean;
  /** Longer text is cut with an ellipsis. */
  room?: number;
  /** The names that a text which is cut must still differ from. */
  among?: readonly string[];
}

export function drawText(
  context: CanvasRenderingContext2D,
  theme: Theme,
  text: string,
  x: number,
  y: number,
  style: TextStyle = {},
): void {
  const {
    align = 'center',
    size = 11,
    weight = 400,
    colour = theme.text,
    upright = false,
    room = Infinity,
    among,
  } = style;
  context.save();
  context.font = `${weight} ${size}px ${theme.font}`;
  context.fillStyle = colour;
  context.textAlign = align;
  context.textBaseline = 'middle';
  const widthOf = (part: string): number => context.measureText(part).width;
  const whole = among && room < Infinity ? fitName(text, among, room, widthOf) : text;
  let shown = whole;
  for (let kept = Math.min(whole.length - 1, 200); kept > 0 && widthOf(shown) > room; kept--)
    shown = `${whole.slice(0, kept)}…`;
  context.translate(x, y);
  if (upright) context.rotate(-Math.PI / 2);
  context.fillText(shown, 0, 0);
  context.restore();
}

/** A blank context whose units are CSS pixels, with `scale` device pixels to each. */
export function sizedContext(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
  scale: number,
): CanvasRenderingContext2D {
  const [across, down] = [Math.max(1, Math.round(width * scale)), Math.max(1, Math.round(height * scale))];
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.reset();
  context.scale(scale, scale);
  return context;
}
