import { applyPalette, GIFEncoder, quantize } from 'gifenc';
import { formatCount } from '@shared/core/format';
import type { SurfaceAnimation } from '@shared/explain/surfaces/types';
import type { Figure } from '@shared/present/figures/figure';
import type { Drawing } from '../../charts/drawing';
import { confusionDrawing } from '../../charts/heat-map';
import { pairDrawing, type PairScene } from '../../charts/pairs';
import { figureDrawing, pictureOf } from '../../charts/picture';
import type { Theme } from '../../charts/theme';

export const FRAMES_A_SECOND = 30;
/** A GIF counts in hundredths of a second. */
const GIF_FRAME_MS = 50;
const LAST_FRAME_MS = 2000;
const SIDE_WIDTH = 330;

/** The log-likelihood over the whole animation, with a cursor at one frame. */
export function cursorFigure({ frames }: SurfaceAnimation, at: number): Figure {
  const [x, y] = [
    frames.map(({ iteration }) => iteration ?? 0),
    frames.map(({ logLikelihood }) => logLikelihood ?? 0),
  ];
  return {
    title: 'Log-likelihood',
    caption: 'The dot is at the iteration shown.',
    x: { title: 'Iteration', min: 0, max: x.at(-1), whole: true },
    y: { title: 'Log-likelihood' },
    series: [
      { name: 'Now', kind: 'points', ink: 'accent', x: [x[at]], y: [y[at]], large: true, unlisted: true },
      {
        name: 'So far',
        kind: 'line',
        ink: 'accent',
        x: x.slice(0, at + 1),
        y: y.slice(0, at + 1),
        unlisted: true,
      },
      {
        name: 'To come',
        kind: 'line',
        ink: 'muted',
        x: x.slice(at),
        y: y.slice(at),
        faint: true,
        unlisted: true,
      },
    ],
  };
}

function frameDrawing(scene: PairScene, animation: SurfaceAnimation, at: number, model: string): Drawing {
  const frame = animation.frames[at];
  const title = `${model}, iteration ${formatCount(frame.iteration ?? 0)}, with the confusion matrix of the ${animation.basis} rows`;
  const pairs = pairDrawing({ ...scene, fit: { frame, size: animation.size } }, title);
  return {
    ...pairs,
    width: 960,
    height: 540,
    draw(context, width, height, theme) {
      pairs.draw(context, width - SIDE_WIDTH - 20, height, theme);
      context.save();
      context.translate(width - SIDE_WIDTH, 0);
      figureDrawing(cursorFigure(animation, at)).draw(context, SIDE_WIDTH, height / 2, theme);
      context.translate(0, height / 2 + 20);
      confusionDrawing(scene.plot.classes, frame.confusion, '').draw(
        context,
        SIDE_WIDTH,
        height / 2 - 20,
        theme,
      );
      context.restore();
    },
  };
}

/** An animated GIF, which plays in any slide. It gives way to the window between frames, and is null if aborted. */
export async function encodeAnimation(
  scene: PairScene,
  animation: SurfaceAnimation,
  model: string,
  theme: Theme,
  progress: (share: number) => void,
  signal: AbortSignal,
): Promise<Uint8Array | null> {
  const gif = GIFEncoder();
  for (let at = 0; at < animation.frames.length; at++) {
    const canvas = pictureOf(frameDrawing(scene, animation, at, model), theme, 1);
    const { data, width, height } = (canvas.getContext('2d') as CanvasRenderingContext2D).getImageData(
      0,
      0,
      canvas.width,
      canvas.height,
    );
    const palette = quantize(data, 256);
    gif.writeFrame(applyPalette(data, palette), width, height, {
      palette,
      delay: at === animation.frames.length - 1 ? LAST_FRAME_MS : GIF_FRAME_MS,
    });
    progress((at + 1) / animation.frames.length);
    await new Promise((resolve) => setTimeout(resolve));
    if (signal.aborted) return null;
  }
  gif.finish();
  return gif.bytes();
}
