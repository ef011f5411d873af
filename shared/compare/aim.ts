/** How the models do by the user's own measure: values, costs, a budget or a wanted recall. For two classes. */

import { least, sum } from 'd3-array';
import type { CutoffRule } from '../core/work/task';
import { decide } from '../metrics/decision';
import { costsOf, valuesOf, whenActingPays, type Costs } from '../metrics/outcome-values';
import { weighCodes, weightedMean } from '../numerics/statistics/weighted';
import { isClear } from './gaps';
import type { AimFindings, ScoredModel, Strictness } from './types';
import { meanInterval, type Units } from './units';

function rowCosts({ scored, rule }: ScoredModel, { miss, alarm }: Costs): Float64Array {
  const { truth, positive } = scored;
  const predicted = decide(scored, rule);
  return new Float64Array(truth.length).map((_, row) => {
    const isActedOn = predicted[row] === positive;
    return truth[row] === positive ? miss * Number(!isActedOn) : alarm * Number(isActedOn);
  });
}

/** The recommended model is the first. */
export function judgeAim(
  models: ScoredModel[],
  rule: CutoffRule,
  { units, strictness }: { units: Units; strictness: Strictness },
  poll: () => void,
): AimFindings {
  const [first, ...rivals] = models;
  const { classes, truth, positive, weights } = first.scored;
  const average = (values: Float64Array): number => weightedMean(values, weights);
  const rows = truth.length;
  const positives = weighCodes(truth, 2, weights)[positive];
  const negatives = rows - positives;
  const total = (costs: Costs): number =>
    sum(rowCosts(first, costs), (cost, row) => cost * (weights?.[row] ?? 1));
  const [found, alarms] = [positives - total({ miss: 1, alarm: 0 }), total({ miss: 0, alarm: 1 })];

  const isWeighted = weights !== undefined;
  const findings = { rule, isWeighted, positive: classes[positive], positives, negatives, found, alarms };
  const values = valuesOf(rule);
  if (values && whenActingPays(values) !== 'sometimes') return { ...findings, isWorthwhile: false };
  // At these prices, acting on any share of the rows at random costs the same.
  const costs = values ? costsOf(values) : { miss: negatives, alarm: positives };
  const shareOfAll = Number(negatives * costs.alarm < positives * costs.miss);
  const share = values ? shareOfAll : (found + alarms) / rows;
  const without = new Float64Array(rows).map((_, row) =>
    truth[row] === positive ? costs.miss * (1 - share) : costs.alarm * share,
  );
  const isClearlyCheaper = (better: Float64Array, worse: Float64Array): boolean => {
    const gap = meanInterval(
      worse.map((cost, row) => cost - better[row]),
      units,
      strictness,
    );
    // The scale of the costs is the user's, so it must not meet a fixed allowance for rounding.
    const scale = average(without);
    return isClear([gap[0] / scale, gap[1] / scale], average(better) / scale, average(worse) / scale, 1);
  };

  const own = rowCosts(first, costs);
  const cheaper = (values ? rivals : []).flatMap((rival) => {
    poll();
    const theirs = rowCosts(rival, costs);
    return isClearlyCheaper(theirs, own) ? [{ name: rival.name, cost: rows * average(theirs) }] : [];
  });
  return {
    ...findings,
    isWorthwhile: isClearlyCheaper(own, without),
    cheaper: least(cheaper, ({ cost }) => cost),
  };
}
