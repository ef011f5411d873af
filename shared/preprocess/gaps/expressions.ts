import { choose, clamp, isBlank, lookup, minus, over, plus, times } from '../../expression/stages/build';
import type { Exact } from '../../expression/stages/operations';
import type { Stages } from '../../expression/stages/stages';
import type { Coding } from '../coding';
import { standardised, SWEEPS, type FillRegression } from './regression';

/**
 * As `regressionFills`: by source, what fills a number's gap. `cells` holds numbers and the categories' groups.
 * A lone gap's equation does not read its own value, so the further sweeps leave it as it is.
 */
export function fillExpressions(
  { regressors, equations }: FillRegression,
  codings: Coding[],
  cells: Exact[],
  stages: Stages,
): Map<number, Exact> {
  const labelOf = (regressor: number): string => codings[regressors[regressor].source].feature;
  const x = new Map<number, Exact>();
  regressors.forEach(({ source, group, low, high, center, scale }, j) => {
    if (group !== null) return;
    const known = over(minus(clamp(cells[source], low, high), center), scale);
    x.set(j, stages.add(`${labelOf(j)}: standardised`, choose(isBlank(cells[source]), 0, known)));
  });

  const ofLevels = (weights: Float64Array): Exact => {
    let intercept = weights[0];
    const effects = new Map<number, [number, number][]>();
    regressors.forEach((own, j) => {
      if (own.group === null) return;
      intercept += weights[1 + j] * standardised(own, 0);
      effects.set(own.source, [...(effects.get(own.source) ?? []), [own.group, weights[1 + j] / own.scale]]);
    });
    return plus(intercept, ...Array.from(effects, ([source, pairs]) => lookup(cells[source], pairs, 0)));
  };
  const isGap = (regressor: number): Exact => isBlank(cells[regressors[regressor].source]);
  const update = (regressor: number, weights: Float64Array, fixed: Exact, round: number): void => {
    const estimate = plus(fixed, ...Array.from(x, ([j, value]) => times(weights[1 + j], value)));
    const label = `${labelOf(regressor)}: estimate ${round}`;
    x.set(regressor, stages.add(label, choose(isGap(regressor), estimate, x.get(regressor) ?? 0)));
  };

  const fixed = equations.map(({ regressor, weights }) =>
    stages.add(`${labelOf(regressor)}: estimate from levels`, ofLevels(weights)),
  );
  for (const { regressor, start } of equations) update(regressor, start, ofLevels(start), 1);
  for (let sweep = 0; sweep < SWEEPS; sweep++)
    equations.forEach(({ regressor, weights }, at) => update(regressor, weights, fixed[at], sweep + 2));

  return new Map(
    equations.map(({ regressor }) => {
      const { source, low, high, center, scale } = regressors[regressor];
      return [source, clamp(plus(center, times(scale, x.get(regressor) ?? 0)), low, high)];
    }),
  );
}
