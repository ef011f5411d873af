import { quote } from '../../core/format';
import type { Ranking } from '../../metrics/ranking';
import type { Scored } from '../../metrics/scored';
import { weighCodes } from '../../numerics/statistics/weighted';
import { DIAGONAL } from './curves';
import type { Figure, Ink, Series } from './figure';

function positiveShare({ truth, classes, positive, weights }: Scored): number {
  return weighCodes(truth, classes.length, weights)[positive] / truth.length;
}

/** Cumulative gains of the positive class, for models that are scored on the same rows. */
export function gainsFigure(named: { name: string; ink: Ink; scored: Scored; ranking: Ranking }[]): Figure {
  const scored = named.at(0)?.scored;
  const share = scored ? positiveShare(scored) : 0;
  const positive = scored ? quote(scored.classes[scored.positive]) : 'positive';
  const curves = named.flatMap(({ name, ink, scored: own, ranking }): Series[] => {
    const { x: alarms, y: found } = ranking.curves[own.positive].roc;
    const x = found.map((recall, at) => share * recall + (1 - share) * alarms[at]);
    return x.length > 0 ? [{ name, ink, kind: 'line', x, y: found }] : [];
  });
  const guides: Series[] = [
    {
      name: 'Perfect',
      kind: 'line',
      ink: 'muted',
      x: [0, share, 1],
      y: [0, 1, 1],
      faint: true,
      unlisted: true,
    },
    DIAGONAL,
  ];
  return {
    title: 'Gains',
    caption: `How many of the ${positive} rows are found by taking the likeliest rows first. The diagonal is guessing, and the faint line a perfect model.`,
    x: { title: 'Share of all rows taken', min: 0, max: 1 },
    y: { title: `Share of ${positive} found`, min: 0, max: 1 },
    series: curves.length > 0 ? [...curves, ...guides] : [],
    empty: 'This curve needs scored rows of both classes.',
  };
}
