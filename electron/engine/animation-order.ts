import type { SurfaceMode } from '@shared/core/work/examples';
import type { JobInput } from './jobs';
import type { Fitted } from './workspace';

/** Leaves behind what an animation does not need, such as draws and folds, since all else is copied to a thread. */
export function animationRequest(
  { result, dataset, rule }: Fitted,
  features: string[],
  mode: SurfaceMode,
): JobInput<'animation'> {
  const { fit, scored, scoredRows, basis, parts } = result;
  const needed = { fit, scored, scoredRows, basis, history: parts.history };
  return { dataset, result: needed, features, mode, rule };
}
