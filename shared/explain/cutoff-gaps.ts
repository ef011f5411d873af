/**
 * Gaps between segments in what a cut-off does to them. They are facts about the decision, and need not be faults of the
 * model: where segments differ in their rate, a calibrated model has such gaps too.
 */

import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { sort } from 'd3-array';
import { ALPHA } from '../compare/compare';
import type { ShareEstimate } from './score-intervals';
import type { Segment } from './segments';
import { FEWEST_OF_CLASS } from './served-worse';

const MEASURES = ['recall', 'falseAlarms'] as const;

export interface CutoffGap {
  in: (typeof MEASURES)[number];
  /** The segments of the clearest gaps, the highest first. */
  segments: { level: string; value: number }[];
}

/** Smaller gaps are not worth pointing out, however many rows make them clear. */
const LEAST_GAP = 0.02;
const LEAST_ODDS_RATIO = 1.5;
const MOST_NAMED = 4;

function isLarge(high: number, low: number): boolean {
  return high - low >= LEAST_GAP && high * (1 - low) >= LEAST_ODDS_RATIO * low * (1 - high);
}

/** In standard errors, on Anscombe's arcsine scale, where a share of n rows has a variance of 1 / (4n + 2) even near 0 and 1. */
function clarityOf(high: ShareEstimate, low: ShareEstimate): number {
  const angle = ({ value, size }: ShareEstimate): number =>
    Math.asin(Math.sqrt((value * size + 3 / 8) / (size + 3 / 4)));
  return (angle(high) - angle(low)) / Math.sqrt(1 / (4 * high.size + 2) + 1 / (4 * low.size + 2));
}

/** 5% is shared among both measures of every pair of segments. */
export function cutoffGaps(segments: Segment[]): CutoffGap[] {
  return MEASURES.flatMap((measure) => {
    const shares = segments.flatMap(({ level, positive }) => {
      const share = positive?.[measure];
      return share && share.size >= FEWEST_OF_CLASS ? { ...share, level } : [];
    });
    const tails = MEASURES.length * shares.length * (shares.length - 1);
    const clear = shares.flatMap((high) =>
      shares.flatMap((low) => {
        if (!isLarge(high.value, low.value)) return [];
        const clarity = clarityOf(high, low);
        return clarity > tQuantile(1 - ALPHA / tails, high.size + low.size - 2) ? { high, low, clarity } : [];
      }),
    );
    if (clear.length === 0) return [];
    const clearestFirst = sort(clear, ({ clarity }) => -clarity).flatMap(({ high, low }) => [high, low]);
    const named = [...new Set(clearestFirst)].slice(0, MOST_NAMED);
    return {
      in: measure,
      segments: sort(named, ({ value }) => -value).map(({ level, value }) => ({ level, value })),
    };
  });
}
