import { weightsFromFrame, type Frame } from '../../numerics/frame';
import type { LinearModel } from '../linear/linear-model';
import type { Trail } from './climb';

export interface AscentParameters {
  /** After the last update. */
  model: LinearModel;
  overshot: boolean;
  /** Of a final fit, with the frame that its weights are in. */
  path: { trail: Trail; frame: Frame } | null;
}

/** The model as it stood at the last kept step that is not after `step`. */
export function modelAtStep({ model, path }: AscentParameters, step: number): LinearModel {
  if (!path) return model;
  const size = model.weights.length;
  const slot = path.trail.steps.filter((kept) => kept > 0 && kept <= step).length;
  const weights = path.trail.weights.subarray(slot * size, (slot + 1) * size);
  return { ...model, weights: weightsFromFrame(path.frame, weights) };
}
