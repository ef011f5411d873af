import type { CutoffRule, Task } from '../core/work/task';
import { cutoffForShare } from './budget';
import type { Decision } from './decision';
import { costsOf, whenActingPays } from './outcome-values';
import type { Scored } from './scored';
import type { Tradeoff } from './tradeoff';

/** Costs and recalls that differ by less than this share differ by rounding. */
const ROUNDING = 1e-12;

/** Midway between two rows, which leaves the most room for new ones. */
function middleOf({ low, high }: Tradeoff, entry: number): number {
  const middle = (low[entry] + high[entry]) / 2;
  return middle < high[entry] ? middle : low[entry];
}

/** Of the cut-offs that cost least, the nearest to the one that is best for calibrated probabilities. */
function cheapestCutoff(tradeoff: Tradeoff, miss: number, alarm: number): number {
  const { positives, low, high, found, alarms } = tradeoff;
  const calibrated = alarm / (alarm + miss);
  const costs = found.map((count, entry) => miss * (positives - count) + alarm * alarms[entry]);
  const least = Math.min(...costs);
  return [...costs.keys()]
    .filter((entry) => costs[entry] <= least * (1 + ROUNDING))
    .map((entry) =>
      low[entry] <= calibrated && calibrated < high[entry] ? calibrated : middleOf(tradeoff, entry),
    )
    .reduce((best, cutoff) => (Math.abs(cutoff - calibrated) < Math.abs(best - calibrated) ? cutoff : best));
}

/** A new positive row is as likely to fall in any of the n + 1 gaps among n held-out ones, so k of them find k / (n + 1). */
function cutoffForRecall(tradeoff: Tradeoff, recall: number): number {
  const { positives, found, heldOut } = tradeoff;
  const wanted = recall * (heldOut ? positives + 1 : positives);
  const entry = found.findIndex((count) => count >= wanted * (1 - ROUNDING));
  return middleOf(tradeoff, entry >= 0 ? entry : found.length - 1);
}

function chooseCutoff(tradeoff: Tradeoff, rule: Exclude<CutoffRule, { by: 'budget' }>): number {
  if (rule.by === 'recall') return cutoffForRecall(tradeoff, rule.recall);
  const pays = rule.by === 'costs' ? 'sometimes' : whenActingPays(rule);
  if (pays !== 'sometimes') return pays === 'always' ? 0 : 1;
  const { miss, alarm } = rule.by === 'costs' ? rule : costsOf(rule);
  return cheapestCutoff(tradeoff, miss, alarm);
}

/** The task's rule for one result. Nothing is refitted. */
export function resolveDecision(
  { tradeoffs, scored }: { tradeoffs: Tradeoff[]; scored: Scored },
  { cutoff, cutoffRule, threshold }: Pick<Task, 'cutoff' | 'cutoffRule' | 'threshold'>,
): Decision {
  if (cutoffRule?.by === 'budget')
    return { cutoff: cutoffForShare(scored, cutoffRule.rows / cutoffRule.outOf), threshold };
  if (!cutoffRule || tradeoffs.length === 0) return { cutoff, threshold };
  const [final, ...foldCutoffs] = tradeoffs.map((tradeoff) => chooseCutoff(tradeoff, cutoffRule));
  return { cutoff: final, threshold, ...(foldCutoffs.length > 0 && { foldCutoffs }) };
}

/** A probability, as it is typed. One that a rule chose keeps three digits of its distance from 0 or 1. */
export function formatCutoff(cutoff: number): string {
  if (Number(cutoff.toPrecision(6)) === cutoff) return String(cutoff);
  const leadingNines = Math.floor(-Math.log10(1 - cutoff));
  return String(Number(cutoff.toPrecision(3 + leadingNines)));
}
