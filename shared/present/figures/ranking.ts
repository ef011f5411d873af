import { extent } from 'd3-array';
import type { RankedModel } from '../comparison';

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
