import { formatCount, formatFixed, plural } from '../core/format';
import type { Warning } from '../core/problem';
import { sampleRows } from '../numerics/random/draw-positions';
import type { Random } from '../numerics/random/random';
import { decay } from '../numerics/scalars/decay';
import { mean, variance } from '../numerics/statistics/moments';
import { leaveOneOut, paretoLimit } from './psis';
import type { Criteria, Criterion } from './types';

/** Criteria use at most this many draws: thin a longer run to it. */
export const CRITERIA_DRAWS = 4000;
/** Beyond this many rows, criteria come from a sample of so many. */
export const CRITERIA_ROWS = 2000;
/**
 * A row that is fitted almost with certainty can have a high k although its importance ratios are all near 1.
 * It is influential only where leaving it out costs this much log density.
 */
const INFLUENTIAL = 0.02;
/** Up to this share of influential rows with a high k is told in a note, and more in a warning. */
const FEW_HIGH = 0.05;

export interface CriteriaInput extends Pick<Criteria, 'outcomeKey' | 'rivals'> {
  /** Every row's log-likelihood at the posterior mean. */
  atMean: Float64Array;
  /** How many draws `overDraws` writes. */
  draws: number;
  /** Writes one row's log-likelihood under each draw. `upcoming` is that row and those that are asked for next. */
  overDraws: (row: number, into: Float64Array, upcoming: Int32Array) => void;
}

/** One row's share of a criterion, as a log density, and of its effective parameters. */
interface Share {
  elpd: number;
  parameters: number;
}

function logMeanExp(values: Float64Array): number {
  let highest = -Infinity;
  for (let i = 0; i < values.length; i++) if (values[i] > highest) highest = values[i];
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += decay(highest - values[i]);
  return highest + Math.log(sum / values.length);
}

/**
 * From a row's log-likelihoods ℓ under the draws, with lpd = log mean exp ℓ:
 *
 *   DIC   p = 2 (ℓ at the posterior mean − mean ℓ)   elpd = ℓ at the posterior mean − p
 *   WAIC  p = var ℓ                                  elpd = lpd − p
 *   LOO   p = lpd − elpd                             elpd by Pareto-smoothed importance sampling
 */
function rowShares(
  values: Float64Array,
  atMean: number,
): Record<'dic' | 'waic' | 'loo', Share> & { k: number } {
  const density = logMeanExp(values);
  const optimism = 2 * (atMean - mean(values));
  const spread = variance(values);
  const { elpd, k } = leaveOneOut(values);
  return {
    dic: { elpd: atMean - optimism, parameters: optimism },
    waic: { elpd: density - spread, parameters: spread },
    loo: { elpd, parameters: density - elpd },
    k,
  };
}

/**
 * The difference estimator (Magnusson and others, 2020): every row counts at the posterior mean, and the
 * sample corrects that. With all rows in the sample it is their plain sum.
 */
function total(
  shares: Share[],
  sample: Int32Array,
  atMean: Float64Array,
): Criterion & { samplingSe: number } {
  const rows = atMean.length;
  const corrections = shares.map(({ elpd }, i) => elpd - atMean[sample[i]]);
  const rowVariance = variance(shares.map(({ elpd }) => elpd));
  return {
    value: -2 * rows * (mean(atMean) + mean(corrections)),
    se: Number.isFinite(rowVariance) ? 2 * Math.sqrt(rows * rowVariance) : null,
    effectiveParameters: rows * mean(shares.map(({ parameters }) => parameters)),
    samplingSe: 2 * rows * Math.sqrt(((1 - sample.length / rows) * variance(corrections)) / sample.length),
  };
}

function paretoWarnings({ high, checked, limit }: Criteria['paretoK'], influential: number): Warning[] {
  if (high === 0) return [];
  const count = `Pareto k is above ${formatFixed(limit, 2)} for ${formatCount(high)} of ${plural(checked, 'row')}`;
  const code = 'high-pareto-k';
  if (influential > FEW_HIGH * checked) {
    return [
      {
        code,
        message: `${count}, so LOO and WAIC are unreliable here. Compare models by their held-out scores.`,
      },
    ];
  }
  const harmless =
    high > influential
      ? ` (for ${formatCount(high - influential)} of them, leaving the row out barely changes its fit)`
      : '';
  const message = `${count}${harmless}, so LOO and WAIC may be a little too hopeful. The predictions are not affected.`;
  return [{ code, message, note: true }];
}

/** DIC, WAIC and PSIS-LOO, one row at a time. There are none where a log-likelihood is not finite. */
export function computeCriteria(
  { atMean, draws, overDraws, ...labels }: CriteriaInput,
  { random, poll }: { random: Random; poll: () => void },
): { criteria: Criteria | undefined; warnings: Warning[] } {
  const sample = sampleRows(atMean.length, CRITERIA_ROWS, random);
  const values = new Float64Array(draws);
  const shares = Array.from(sample, (row, at) => {
    poll();
    overDraws(row, values, sample.subarray(at));
    return values.every(Number.isFinite) ? rowShares(values, atMean[row]) : null;
  }).filter((row) => row !== null);
  const totals = (['dic', 'waic', 'loo'] as const).map((name) =>
    total(
      shares.map((row) => row[name]),
      sample,
      atMean,
    ),
  );
  if (shares.length < sample.length || !totals.every(({ value }) => Number.isFinite(value))) {
    const message =
      'There is no DIC, WAIC or LOO, because the likelihood of some rows is not a finite number.';
    return { criteria: undefined, warnings: [{ code: 'no-criteria', message }] };
  }

  const [dic, waic, loo] = totals.map(({ value, se, effectiveParameters }) => ({
    value,
    se,
    effectiveParameters,
  }));
  const limit = paretoLimit(draws);
  const high = shares.filter(({ k }) => k > limit);
  const influential = high.filter((row) => row.loo.parameters > INFLUENTIAL).length;
  const paretoK = { high: high.length, checked: sample.length, limit };
  const se = Math.max(...totals.map(({ samplingSe }) => samplingSe));
  const subsample = sample.length < atMean.length ? { rows: sample.length, se } : null;
  return {
    criteria: { ...labels, dic, waic, loo, paretoK, subsample },
    warnings: paretoWarnings(paretoK, influential),
  };
}
