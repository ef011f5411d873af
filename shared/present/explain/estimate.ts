import { ABSENT, formatFixed, UNDEFINED } from '../../core/format';
import type { Estimate } from '../../explain/score-intervals';

export const twoPlaces = (value: number | null): string => formatFixed(value, 2);

export function formatInterval(estimate: Estimate | null, format: (value: number) => string): string {
  const ends = estimate?.interval;
  return ends && ends[0] < ends[1] ? ends.map((end) => format(end)).join(' to ') : ABSENT;
}

/** "0.84 (0.82 to 0.86)". */
export function formatEstimate(estimate: Estimate | null, format: (value: number) => string): string {
  if (!estimate) return UNDEFINED;
  return format(estimate.value) + (estimate.interval ? ` (${formatInterval(estimate, format)})` : '');
}
