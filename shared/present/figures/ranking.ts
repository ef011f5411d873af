import { extent } from 'd3-array';
import { RANK_BY } from '../../compare/rank-by';
import type { ComparisonView, RankedModel } from '../comparison';
import type { Figure, Series } from './figure';

type Marks = Pick<RankedModel, 'id' | 'score' | 'interval'>;

function extentOf(ranked: Marks[]): [low: number, high: number] {
  const ends = ranked.flatMap(({ score, interval }) => [score, ...(interval ?? [])]);
  const [low = 0, high = 0] = extent(ends, (end) => end);
  return [low, high];
}

/** From a score to a percentage across. Guesses fall off the scale where they would squeeze the rest into a third of it. */
export function gaugeScale(ranked: Marks[], guesses: string[]): (score: number) => number {
  const all = extentOf(ranked);
  const rest = extentOf(ranked.filter(({ id }) => !guesses.includes(id)));
  const width = rest[1] - rest[0];
  const [low, high] = width > 0 && 3 * width < all[1] - all[0] ? rest : all;
  return (score) => (high > low ? 100 * ((score - low) / (high - low)) : 50);
}

export function rankingFigure({ by, basis, ranked }: ComparisonView): Figure {
  const { label, lowerIsBetter } = RANK_BY[by];
  const series = ranked.flatMap(({ name, score, interval, standing }, place): Series[] => {
    const common = { name, ink: standing === 'worse' ? 'muted' : 'accent', unlisted: true } as const;
    const point: Series[] = score === null ? [] : [{ ...common, kind: 'points', x: [score], y: [place] }];
    return interval ? [...point, { ...common, kind: 'ranges', x: interval, y: [place, place] }] : point;
  });
  return {
    title: `${label} on the ${basis} rows`,
    caption: `With 95% intervals; ${lowerIsBetter ? 'lower' : 'higher'} is better. Standings come from differences on the same rows, so a model can be clearly worse although two intervals overlap.`,
    x: { title: label },
    y: { title: 'Model', names: ranked.map(({ name }) => name) },
    series,
  };
}
