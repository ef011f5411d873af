import type { SurfaceMode } from '@shared/core/work/examples';
import type { JobInput } from './jobs';
import type { Fitted } from './workspace';

/** Leaves behind what an animation does not need, such as draws and folds, since all else is copied to a thread. */
export function animationRequest(
  { kind, result, dataset, rule }: Fitted,
  features: string[],
  mode: SurfaceMode,
): JobInput<'animation'> {
  const { encoding, parameters, scored, scoredRows, basis, parts } = result;
  const needed = { encoding, parameters, scored, scoredRows, basis, history: parts.history };
  return { dataset, kind: kind.id, result: needed, features, mode, rule };
}
