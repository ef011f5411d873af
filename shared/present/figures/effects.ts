import { max } from 'd3-array';
import { quote } from '../../core/format';
import type { FeatureCurve } from '../../models/parts';
import type { Figure } from './figure';

export interface EffectsView {
  figures: Figure[];
  /** One for all the figures, which have none of their own. */
  caption: string;
}

/** Flat curves must look flat, so the axis reaches at least this far from 0. */
const LEAST_REACH = 0.5;

/** To 1, 2 or 5 times a power of ten, so that an axis of few ticks has one at 0. */
function roundedUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((multiple) => multiple * power >= value) ?? 10);
}

/** An additive model's first `most` curves, on one scale so that their sizes can be compared. */
export function viewEffects(curves: FeatureCurve[], most: number): EffectsView | undefined {
  if (curves.length === 0) return undefined;
  const all = curves.flatMap(({ scores }) => scores.flatMap(({ values }) => values));
  const reach = roundedUp(Math.max(LEAST_REACH, max(all, Math.abs) ?? 0));
  const [{ scores: owners }] = curves;
  const subject = owners.length === 1 ? `the log-odds of ${quote(owners[0].class)}` : 'each class’s score';
  return {
    caption: `What each number adds to ${subject} while the other features stay as they are; 0 is the mean over the training rows. The widest curves come first${curves.length > most ? `, and ${most} are shown` : ''}. Any categories and numbers of two values count too, but are not drawn.`,
    figures: curves.slice(0, most).map(({ feature, at, date, scores }) => ({
      title: feature,
      caption: '',
      x: { title: feature, ...(date && { date }) },
      y: { title: owners.length === 1 ? 'Log-odds' : 'Score', min: -reach, max: reach },
      series: scores.map(({ class: name, values }) => ({
        name,
        kind: 'line',
        ink: { class: name },
        x: at,
        y: values,
      })),
    })),
  };
}
