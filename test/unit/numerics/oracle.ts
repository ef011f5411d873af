/** What the kernels compute, in plain TypeScript, from the definitions. */

import { range, sum } from 'd3-array';

export interface Case {
  cells: number[][];
  labels: number[];
  outcomes: number;
  vectors: number;
  weights: Float64Array;
}

export function scores({ cells, outcomes, vectors, weights }: Case): number[][] {
  return cells.map((row) =>
    range(outcomes).map((k) =>
      k < vectors ? sum([1, ...row], (x, j) => x * weights[k * (row.length + 1) + j]) : 0,
    ),
  );
}

export function logSumExp(values: number[]): number {
  const highest = Math.max(...values);
  return highest + Math.log(sum(values, (value) => Math.exp(value - highest)));
}

export function probabilities(given: Case): number[][] {
  return scores(given).map((row) => row.map((score) => Math.exp(score - logSumExp(row))));
}

export function logLikelihood(given: Case): number {
  return sum(scores(given), (row, at) => row[given.labels[at]] - logSumExp(row));
}

/** For each vector, the sum over rows of factor * (1, x), or of factor * (1, x)^power. */
export function weightedSums(
  { cells, vectors }: Case,
  factor: (row: number, k: number) => number,
  power = 1,
): number[] {
  return range(vectors).flatMap((k) =>
    range(cells[0].length + 1).map((j) =>
      sum(cells, (row, at) => factor(at, k) * (row[j - 1] ?? 1) ** power),
    ),
  );
}

/** The lower triangle, row after row, of the sum of weight(row, k, l) x x' between the vectors k and l. */
export function curvature(
  { cells, vectors }: Case,
  weight: (row: number, k: number, l: number) => number,
): number[] {
  const width = cells[0].length + 1;
  const x = (row: number[], i: number) => row[(i % width) - 1] ?? 1;
  return range(vectors * width).flatMap((i) =>
    range(i + 1).map((j) =>
      sum(
        cells,
        (row, at) => weight(at, Math.floor(i / width), Math.floor(j / width)) * x(row, i) * x(row, j),
      ),
    ),
  );
}

export function lowerTriangle(square: Float64Array): number[] {
  const size = Math.sqrt(square.length);
  return [...square].filter((_, at) => at % size <= Math.floor(at / size));
}
