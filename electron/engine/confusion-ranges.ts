import type { ConfusionRanges } from '@shared/fitting/confusion-ranges';
import { type Result, scoringFits } from '@shared/fitting/result';
import { createCancelFlag } from './cancellation';
import type { Pool } from './pool';
import type { Fitted } from './workspace';

const known = new WeakMap<Result, { rule: string; ranges: Promise<ConfusionRanges | null> }>();

/** Worked out when first asked for, and remembered until the cut-off or the threshold changes. */
export function confusionRangesOf(
  { planned, result, dataset, task }: Fitted,
  pool: Pool,
): Promise<ConfusionRanges | null> {
  if (!result.parts.posterior) return Promise.resolve(null);
  const rule = `${task.cutoff} ${task.threshold}`;
  const earlier = known.get(result);
  if (earlier?.rule === rule) return earlier.ranges;
  const input = { dataset, kind: planned.model.kind, fits: scoringFits(result), rule: task };
  const ranges = pool.run('confusionRanges', input, { flag: createCancelFlag() });
  known.set(result, { rule, ranges });
  return ranges;
}
