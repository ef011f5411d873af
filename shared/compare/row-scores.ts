/** The scores that are a mean over rows, and so need no resampling. */

import { accuracyInterval } from '../metrics/accuracy-interval';
import { decide } from '../metrics/decision';
import { rowBrier, rowLogLoss } from '../metrics/ranking';
import { mcNemarInterval } from './mcnemar';
import type { ScoredModel, Uncertainty } from './types';
import { meanInterval, PLAIN_95, type Units } from './units';

type RowScore = 'logLoss' | 'brier' | 'accuracy';

function rowValues({ scored, rule }: ScoredModel, by: RowScore): Float64Array {
  const values = new Float64Array(scored.truth.length);
  const predicted = by === 'accuracy' ? decide(scored, rule) : null;
  const loss = by === 'brier' ? rowBrier : rowLogLoss;
  for (let row = 0; row < values.length; row++)
    values[row] = predicted ? Number(predicted[row] === scored.truth[row]) : loss(scored, row);
  return values;
}

function countOf(values: Float64Array, wanted: number): number {
  let count = 0;
  for (let row = 0; row < values.length; row++) if (values[row] === wanted) count++;
  return count;
}

export function rowUncertainty(
  models: ScoredModel[],
  by: RowScore,
  units: Units,
  poll: () => void,
): Uncertainty {
  const values = models.map((model) => {
    poll();
    return rowValues(model, by);
  });
  const rows = units.unitOf.length;
  const isExact = by === 'accuracy' && units.count === rows && !units.weights;
  return {
    interval: (index) =>
      by === 'accuracy'
        ? accuracyInterval(models[index].scored, models[index].rule, countOf(values[index], 1))
        : meanInterval(values[index], units, PLAIN_95),
    difference(first, second, strictness) {
      const differences = values[first].map((value, row) => value - values[second][row]);
      return isExact
        ? mcNemarInterval(countOf(differences, 1), countOf(differences, -1), rows, strictness)
        : meanInterval(differences, units, strictness);
    },
  };
}
