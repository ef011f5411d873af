import type { ConfusionRanges } from '@shared/explain/confusion-ranges';
import { scoringFits, type Result } from '@shared/validation/result';
import { Remembered } from './remembered';
import type { SideJobs } from './side-jobs';
import type { Fitted } from './workspace';

const ranges = new Remembered<Result, ConfusionRanges | null>();

/** Worked out when first asked for, and dropped when the cut-off or the threshold changes. */
export async function confusionRangesOf(
  { planned, result, dataset, rule, key }: Fitted,
  side: SideJobs,
): Promise<ConfusionRanges | null> {
  if (!result.parts.posterior) return null;
  return ranges.get(result, key, () =>
    side.run('confusionRanges', { dataset, fits: scoringFits(result), rule }, [planned.key, key]),
  );
}
