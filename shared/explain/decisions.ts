import { bisectLeft, bisectRight, range, sort } from 'd3-array';
import { meanInterval, PLAIN_95 } from '../compare/units';
import type { OutcomeValues } from '../core/work/task';
import { calibrate, type Calibration } from '../metrics/calibration';
import { decide, type Decision } from '../metrics/decision';
import { totalValue } from '../metrics/outcome-values';
import { chancesOf, type Scored } from '../metrics/scored';
import { sortSide } from '../metrics/sorted-side';
import { positionsWhere, valuesAt } from '../numerics/arrays/positions';
import { weightedMean } from '../numerics/statistics/weighted';
import { estimateAuc, estimateRecall, unitsIn, type Estimate } from './score-intervals';

/** The rows that are acted on: those of the positive class, and the others. Weighted, under survey weights. */
export interface Acted {
  found: number;
  alarms: number;
}

/** Each for one row, on average. */
export interface Earnings {
  model: Estimate;
  everyone: Estimate;
  noOne: Estimate;
  /** The model's, less the better of the other two. */
  gain: Estimate;
}

export interface Decisions {
  rows: number;
  positives: number;
  negatives: number;
  acted: Acted;
  /** The probability above which a row is acted on. */
  cutoff: number;
  earnings: Earnings | null;
  /** On taking 0%, 1% and so on to 100% of the rows, likeliest first. Tied rows are taken evenly. */
  percentiles: Acted[];
  /** Vickers and Elkin's net benefit, of the model and of acting on everyone. */
  netBenefit: { cutoff: number; model: number; everyone: number }[];
  auc: Estimate | null;
  sensitivity: Estimate | null;
  specificity: Estimate | null;
  /** Kolmogorov and Smirnov's: the widest gap between the two classes' distributions of the probability. */
  ks: number | null;
  calibration: Calibration;
}

/**
 * What the likeliest `taken` of `total` rows hold, if those are like the rows that were judged. It interpolates between
 * the percentiles and the cut-off's own rows, so that a budget's estimate agrees with its counts.
 */
export function amongLikeliest({ percentiles, acted, rows }: Decisions, taken: number, total: number): Acted {
  const size = ({ found, alarms }: Acted): number => found + alarms;
  const points = sort([...percentiles, acted], size);
  const wanted = (taken * rows) / total;
  const above = Math.min(points.length - 1, bisectLeft(points.map(size), wanted, 1));
  const [from, to] = [points[above - 1], points[above]];
  const part = (wanted - size(from)) / (size(to) - size(from) || 1);
  const found = ((from.found + part * (to.found - from.found)) * total) / rows;
  return { found, alarms: taken - found };
}

/** An undecided row is not acted on. */
export function estimateEarnings(scored: Scored, rule: Decision, values: OutcomeValues): Earnings {
  const { truth, positive, weights } = scored;
  const units = unitsIn(scored);
  const worth = (isActedOn: (row: number) => boolean): Float64Array =>
    new Float64Array(truth.length).map((_, row) => {
      if (truth[row] === positive) return isActedOn(row) ? values.truePositive : values.falseNegative;
      return isActedOn(row) ? values.falsePositive : values.trueNegative;
    });
  const estimate = (each: Float64Array): Estimate => ({
    value: weightedMean(each, weights),
    interval: units.count < 2 ? null : meanInterval(each, units, PLAIN_95),
  });
  const predicted = decide(scored, rule);
  const [own, all, none] = [
    worth((row) => predicted[row] === positive),
    worth(() => true),
    worth(() => false),
  ];
  const [everyone, noOne] = [estimate(all), estimate(none)];
  const without = everyone.value > noOne.value ? all : none;
  return {
    model: estimate(own),
    everyone,
    noOne,
    gain: estimate(own.map((value, row) => value - without[row])),
  };
}

/** `above` gives the rows that a cut-off acts on. */
function netBenefitCurve(
  positives: number,
  negatives: number,
  above: (cutoff: number) => Acted,
): Decisions['netBenefit'] {
  const total = positives + negatives;
  // With a rare class, all that matters lies at low cut-offs.
  const highest = Math.min(0.95, Math.max(10 * (positives / total), 0.05));
  return range(1, 96).map((step) => {
    const cutoff = (highest * step) / 95;
    const prices = {
      truePositive: 1,
      falsePositive: -cutoff / (1 - cutoff),
      falseNegative: 0,
      trueNegative: 0,
    };
    const benefit = (taken: Acted): number => totalValue(prices, { positives, negatives, ...taken }) / total;
    return {
      cutoff,
      model: benefit(above(cutoff)),
      everyone: benefit({ found: positives, alarms: negatives }),
    };
  });
}

/** Of two classes. */
export function judgeDecisions(scored: Scored, rule: Decision, values: OutcomeValues | null): Decisions {
  const { truth, positive, weights } = scored;
  const chances = chancesOf(scored, positive);
  const [owns, rests] = [positive, 1 - positive].map((k) => {
    const rows = positionsWhere(truth.length, (row) => truth[row] === k);
    return sortSide(valuesAt(chances, rows), weights && valuesAt(weights, rows));
  });
  const [positives, negatives, total] = [owns.total, rests.total, owns.total + rests.total];
  const above = (cutoff: number, bisect = bisectRight): Acted => ({
    found: positives - owns.weightOf(bisect(owns.values, cutoff)),
    alarms: negatives - rests.weightOf(bisect(rests.values, cutoff)),
  });

  const percentiles: Acted[] = [{ found: 0, alarms: 0 }];
  let [before, ks] = [percentiles[0], 0];
  for (const chance of chances.toSorted().reverse()) {
    const after = above(chance, bisectLeft);
    const [from, to] = [before.found + before.alarms, after.found + after.alarms];
    while (percentiles.length < 100 && (percentiles.length * total) / 100 <= to) {
      const part = ((percentiles.length * total) / 100 - from) / (to - from);
      percentiles.push({
        found: before.found + part * (after.found - before.found),
        alarms: before.alarms + part * (after.alarms - before.alarms),
      });
    }
    ks = Math.max(ks, Math.abs(after.found / positives - after.alarms / negatives));
    before = after;
  }
  percentiles.push(before);

  const acted = { found: 0, alarms: 0 };
  decide(scored, rule).forEach((predicted, row) => {
    if (predicted === positive) acted[truth[row] === positive ? 'found' : 'alarms'] += weights?.[row] ?? 1;
  });

  return {
    rows: truth.length,
    positives,
    negatives,
    acted,
    cutoff: Math.max(rule.cutoff, rule.threshold ?? 0),
    earnings: values && estimateEarnings(scored, rule, values),
    percentiles,
    netBenefit: netBenefitCurve(positives, negatives, above),
    auc: estimateAuc(scored, positive),
    sensitivity: estimateRecall(scored, rule, positive),
    specificity: estimateRecall(scored, rule, 1 - positive),
    ks: Number.isNaN(ks) ? null : ks,
    calibration: calibrate(scored, positive),
  };
}
