import type { ConfusionRanges } from '@shared/fitting/confusion-ranges';
import { type Result, scoringFits } from '@shared/fitting/result';
import { createCancelFlag } from './cancellation';
import type { Pool } from './pool';
import type { Fitted } from './workspace';

const known = new WeakMap<Result, { key: string; ranges: Promise<ConfusionRanges | null> }>();

/** Worked out when first asked for, and remembered until the cut-off or the threshold changes. */
export function confusionRangesOf(
  { kind, result, dataset, rule, key }: Fitted,
  pool: Pool,
): Promise<ConfusionRanges | null> {
  if (!result.parts.posterior) return Promise.resolve(null);

  const earlier = known.get(result);
  if (earlier?.key === key) return earlier.ranges;
  const input = { dataset, kind: kind.id, fits: scoringFits(result), rule };
  const ranges = pool.run('confusionRanges', input, { flag: createCancelFlag() });
  known.set(result, { key, ranges });
  return ranges;
}
