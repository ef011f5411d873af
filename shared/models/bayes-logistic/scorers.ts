import { parameterDraws, thinnedDraws } from '../../mcmc/chains';
import { evenlySpread } from '../../numerics/arrays/positions';
import { mean } from '../../numerics/statistics/moments';
import { weightCount, type LabelledRows } from '../../wasm/passes/linear-scores';
import type { Grouping } from './grouping';
import type { Run } from './predict';
import { RowScores } from './row-scores';

export interface Scorers {
  /** The posterior mean. */
  weights: Float64Array;
  atMean: RowScores;
  overDraws: (most: number) => RowScores;
}

/** Scores the training rows under a run, each with its own group's intercepts where there are groups. */
export function scorersOf(
  { draws, groupedDraws }: Run,
  rows: LabelledRows,
  grouping: Grouping | null,
): Scorers {
  const weights = new Float64Array(weightCount(rows)).map((_, p) => mean(parameterDraws(draws, p)));
  if (!grouping) {
    const overDraws = (most: number): RowScores => new RowScores(rows, thinnedDraws(draws, most));
    return { weights, atMean: new RowScores(rows, weights), overDraws };
  }
  if (!groupedDraws) throw new Error('A stored fit with groups cannot be described again');
  const { groups } = grouping;
  // Weights and intercepts make up for each other, so both means are over the same draws.
  const [meanWeights, meanIntercepts] = (['weights', 'intercepts'] as const).map((part) => {
    const means = new Float64Array(groupedDraws[0][part].length);
    for (const { [part]: values } of groupedDraws)
      for (let at = 0; at < means.length; at++) means[at] += values[at] / groupedDraws.length;
    return means;
  });
  return {
    weights,
    atMean: new RowScores(rows, meanWeights, { groups, intercepts: [meanIntercepts] }),
    overDraws(most) {
      const picked = evenlySpread(groupedDraws.length, most).map((draw) => groupedDraws[draw]);
      const joined = Float64Array.from(picked.flatMap((draw) => [...draw.weights]));
      return new RowScores(rows, joined, { groups, intercepts: picked.map(({ intercepts }) => intercepts) });
    },
  };
}
