import type { Figure } from '../present/figures/figure';
import { formatFixed, formatList, formatNumber, quote, UNDEFINED } from '../core/format';
import type { PredictiveCheck } from '../models/parts';
import { mean, quantileSorted } from '../numerics/statistics/moments';
import { tidyZero } from '../numerics/scalars/tidy';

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

/** `tail` is the share of simulated tables beyond the data (on its rarer side, or above a misfit), with ties counted half. */
function judge({ name, observed, simulated, misfit }: CheckStatistic): {
  name: string;
  tail: number | null;
  cells: string[];
} {
  const pairs = Array.from(simulated, (value, i) => [
    typeof observed === 'number' ? observed : observed[i],
    value,
  ]).filter((pair) => pair.every(Number.isFinite));
  if (pairs.length === 0) return { name, tail: null, cells: [name, UNDEFINED, UNDEFINED, UNDEFINED] };
  const above = mean(pairs.map(([own, value]) => (1 + Math.sign(value - own)) / 2));
  const tail = misfit ? above : Math.min(above, 1 - above);
  const whole = pairs.every((pair) => pair.every(Number.isInteger)) && typeof observed === 'number';
  const [low, high] = centralRange(pairs.map(([, value]) => value));

  const format = (value: number): string =>
    whole ? formatFixed(value, 0) : formatNumber(tidyZero(value, high - low));
  const range = `${format(low)} to ${format(high)}`;
  const shownTail = tail === 0 ? `<${formatNumber(1 / pairs.length, 1)}` : formatFixed(tail);
  return { name, tail, cells: [name, format(mean(pairs.map(([own]) => own))), range, shownTail] };
}

/** Tabulates the statistics, and fails the check where one lies further out than their number explains. */
export function buildCheck(statistics: CheckStatistic[], figures: Figure[]): PredictiveCheck {
  const judged = statistics.map(judge);
  const known = judged.filter(({ tail }) => tail !== null);
  const failed = known.filter(({ tail }) => Number(tail) < FALSE_ALARMS / 2 / known.length);
  const message =
    known.length === 0
      ? 'The check cannot be computed, because the simulated tables are not finite numbers.'
      : failed.length === 0
        ? 'Tables simulated from the fit look like the data on every statistic that was checked.'
        : `Tables simulated from the fit differ from the data in ${formatList(
            failed.map(({ name }) => quote(name)),
            3,
          )}, so the model misses something there.`;
  return {
    verdict: { passed: known.length > 0 && failed.length === 0, message },
    figures,
    statistics: {
      head: ['Statistic', 'Observed', 'Simulated (95%)', 'Tail probability'],
      rows: judged.map(({ cells }) => cells),
      nameColumns: 1,
    },
  };
}
