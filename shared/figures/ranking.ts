import { RANK_BY } from '../compare/rank-by';
import type { ComparisonView } from '../views/comparison';
import type { Figure, Series } from './figure';

export function rankingFigure({ by, basis, placings }: ComparisonView): Figure {
  const { label, lowerIsBetter } = RANK_BY[by];
  const series = placings.flatMap(({ name, score, interval, standing }, place): Series[] => {
    const common = { name, ink: standing === 'worse' ? 'muted' : 'accent', unlisted: true } as const;
    const point: Series[] = score === null ? [] : [{ ...common, kind: 'points', x: [score], y: [place] }];
    return interval ? [...point, { ...common, kind: 'ranges', x: interval, y: [place, place] }] : point;
  });
  return {
    title: `${label} on the ${basis} rows`,
    caption: `With 95% intervals; ${lowerIsBetter ? 'lower' : 'higher'} is better. Standings come from differences on the same rows, so a model can be clearly worse although two intervals overlap.`,
    x: { title: label },
    y: { title: 'Model', names: placings.map(({ name }) => name) },
    series,
  };
}
