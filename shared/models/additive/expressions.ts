import { sum } from 'd3-array';
import { clamp, minus, over, piecewise, plus, times } from '../../expression/stages/build';
import type { Exact } from '../../expression/stages/operations';
import type { Stages } from '../../expression/stages/stages';
import type { Encoding } from '../../preprocess/design/encoding';
import { designExpressions, scoreExpression } from '../../preprocess/design/expressions';
import { byClass, softmaxExpressions, weightVectors } from '../linear/expressions';
import type { LinearModel } from '../linear/linear-model';
import { stepsOf, writeSteps, type Basis } from './basis';

/** Between two knots a sum of steps is a parabola, which its values at both ends and midway settle. */
function curveExpression(knots: number[], heights: Float64Array, z: Exact): Exact {
  const steps = new Float64Array(heights.length);
  const curve = (value: number): number => {
    writeSteps(knots, value, steps, 0);
    return sum(steps, (step, j) => step * heights[j]);
  };
  const pieces = knots.slice(1).map((high, at) => {
    const low = knots[at];
    const [first, middle, last] = [low, (low + high) / 2, high].map(curve);
    const t = over(minus(z, low), high - low);
    return plus(
      first,
      times(t, plus(4 * middle - 3 * first - last, times(2 * (first + last) - 4 * middle, t))),
    );
  });
  return piecewise(z, knots.slice(1, -1), pieces);
}

export function additiveExpressions(
  { knots, means, model }: Basis & { model: LinearModel },
  encoding: Encoding,
  features: Exact[],
  stages: Stages,
): Exact[] {
  const terms = designExpressions(encoding, features, stages);
  const positions = terms.map(({ value, center, scale }, column) => {
    const own = knots[column];
    return stages.add(
      `${encoding.terms[column].name}: on its curve`,
      clamp(over(minus(value, center), scale), own[0], own[own.length - 1]),
    );
  });
  const scores = weightVectors(model.weights, means.length).map((weights) => {
    let [next, intercept] = [1, weights[0] - sum(means, (mean, j) => mean * weights[1 + j])];
    const slopes = new Float64Array(terms.length);
    const curves = terms.flatMap(({ marks, center, scale }, column) => {
      const heights = weights.subarray(next, (next += stepsOf(knots[column])));
      if (!marks) return curveExpression(knots[column], heights, positions[column]);
      // An indicator's one step is the indicator itself, before it is standardised.
      slopes[column] = heights[0] * scale;
      intercept += heights[0] * center;
      return [];
    });
    return plus(scoreExpression(intercept, slopes, terms), ...curves);
  });
  return byClass(model, softmaxExpressions(scores, stages));
}
