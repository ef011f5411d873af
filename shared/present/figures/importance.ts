import { range } from 'd3-array';
import { formatCount, plural } from '../../core/format';
import type { Importance } from '../../explain/importance';
import type { Figure } from './figure';

const SHOWN = 15;

function captionOf({ total, rows: { shuffled, scored, basis } }: Importance): string {
  return [
    `How much worse the predictions get when a feature is shuffled among ${shuffled < scored ? `${formatCount(shuffled)} of ` : ''}the ${plural(scored, `${basis} row`)}, with 95% intervals.`,
    'Features that say the same can hide each other.',
    ...(total > SHOWN ? [`These are the top ${SHOWN} of ${formatCount(total)}.`] : []),
  ].join(' ');
}

export function importanceFigure(importance: Importance): Figure {
  const top = importance.features.slice(0, SHOWN);
  const frame = {
    title: 'Importance of the features',
    caption: captionOf(importance),
    x: { title: 'Rise in log-loss' },
  };
  if (top.length === 0)
    return { ...frame, y: { title: 'Feature' }, series: [], empty: 'Too little is held out to shuffle.' };
  const y = range(top.length);
  return {
    ...frame,
    y: { title: 'Feature', names: top.map(({ name }) => name) },
    series: [
      { name: 'Rise', kind: 'points', ink: 'accent', unlisted: true, x: top.map(({ rise }) => rise), y },
      {
        name: '95% interval',
        kind: 'ranges',
        ink: 'accent',
        unlisted: true,
        x: top.flatMap(({ interval }) => interval),
        y: y.flatMap((place) => [place, place]),
      },
    ],
  };
}
