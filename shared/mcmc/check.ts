import { mean, quantileSorted } from '../numerics/statistics/moments';
import type { CheckedStatistic } from './types';

/** Enough simulated tables to tell a tail probability of a few in a thousand. */
export const SIMULATED_TABLES = 500;
/** The chance that any statistic fails under a true model, at most. */
const FALSE_ALARMS = 0.05;

export interface CheckStatistic {
  name: string;
  /** The data's value; one for each simulated table where it depends on the draw too. */
  observed: number | ArrayLike<number>;
  /** One for each simulated table. */
  simulated: ArrayLike<number>;
  /** A measure of misfit, which fails only where the data's is too large. */
  misfit?: true;
}

/** The central 95% of finite values. */
export function centralRange(values: ArrayLike<number>): [number, number] {
  const sorted = Float64Array.from(values).sort();
  return [quantileSorted(sorted, 0.025), quantileSorted(sorted, 0.975)];
}

/** The tail is the rarer side of the data, or for a misfit the side above it. */
function compare({ observed, simulated, misfit }: CheckStatistic): CheckedStatistic['values'] {
  const pairs = Array.from(simulated, (value, i) => [
    typeof observed === 'number' ? observed : observed[i],
    value,
  ]).filter((pair) => pair.every(Number.isFinite));
  if (pairs.length === 0) return null;
  const above = mean(pairs.map(([own, value]) => (1 + Math.sign(value - own)) / 2));
  return {
    observed: mean(pairs.map(([own]) => own)),
    simulated: centralRange(pairs.map(([, value]) => value)),
    tail: misfit ? above : Math.min(above, 1 - above),
    tables: pairs.length,
    whole: typeof observed === 'number' && pairs.every((pair) => pair.every(Number.isInteger)),
  };
}

/** Of m statistics, one fails where its tail is below `FALSE_ALARMS` / 2m (Bonferroni's correction). */
export function checkStatistics(statistics: CheckStatistic[]): CheckedStatistic[] {
  const compared = statistics.map(compare);
  const limit = FALSE_ALARMS / 2 / compared.filter((values) => values !== null).length;
  return compared.map((values, at) => ({
    name: statistics[at].name,
    values,
    failed: values !== null && values.tail < limit,
  }));
}
