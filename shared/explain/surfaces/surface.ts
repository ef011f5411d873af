import { range } from 'd3-array';
import { findNumberFeature, spanOf } from '../../explore/values';
import { addScaled } from '../../numerics/algebra/vectors';
import type { Encoding } from '../../preprocess/encoding';
import type { Dataset } from '../../task/dataset';
import type { QuickPrediction } from '../../validation/quick-prediction';
import { createMatrix, writeColumn, type DesignMatrix } from '../../wasm/matrix/design-matrix';
import type { OtherFeatures, Plane } from './typical-rows';

/** One side of a panel. */
export interface Side {
  /** Its feature's index among the terms, or -1 where the model set it aside. */
  term: number;
  /** The grid's points, standardised. */
  points: number[];
}

export function termOf({ terms }: Encoding, feature: string): number {
  return terms.findIndex((term) => term.feature === feature);
}

export function sideOf(dataset: Dataset, encoding: Encoding, feature: string, size: number): Side {
  const { min, max } = spanOf(findNumberFeature(dataset, feature).values, dataset.rows);
  const term = termOf(encoding, feature);
  if (term < 0) return { term, points: range(size).fill(0) };
  const { center, scale } = encoding.terms[term];
  return { term, points: range(size).map((at) => (min + ((max - min) * at) / (size - 1) - center) / scale) };
}

function writePlane(matrix: DesignMatrix, { base, alongX, alongY }: Plane, x: Side, y: Side): void {
  const size = x.points.length;
  const column = new Float64Array(matrix.rows);
  for (let term = 0; term < matrix.columns; term++) {
    for (let j = 0; j < size; j++) {
      const start = base[term] + alongY[term] * y.points[j];
      for (let i = 0; i < size; i++) column[j * size + i] = start + alongX[term] * x.points[i];
    }
    writeColumn(matrix, term, column);
  }
}

/** For each predictor, the probability of class `k` at point `i` of `x` and `j` of `y`, at `(j * size + i) * classes + k`. */
export function panelProbabilities(
  x: Side,
  y: Side,
  others: OtherFeatures,
  predictors: QuickPrediction[],
): Float64Array[] {
  const planes = others(x.term, y.term);
  const matrix = createMatrix(x.points.length ** 2, planes[0].base.length);
  const means: Float64Array[] = [];
  planes.forEach((plane, part) => {
    writePlane(matrix, plane, x, y);
    predictors.forEach((predict, index) => {
      const probabilities = predict(matrix, part, planes.length);
      means[index] ??= new Float64Array(probabilities.length);
      addScaled(means[index], 1 / planes.length, probabilities);
    });
  });
  return means;
}
