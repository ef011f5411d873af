import { weightsFromFrame, type Frame } from '../../wasm/matrix/frame';
import type { LinearModel } from '../linear/linear-model';
import type { AscentTrace } from './climb';

export interface AscentParameters {
  /** After the last update. */
  model: LinearModel;
  overshot: boolean;
  /** Of a final fit, with the frame that its weights are in. */
  path: { trail: AscentTrace; frame: Frame } | null;
}

/** The model as it stood at the last kept step that is not after `step`. */
export function modelAtIteration({ model, path }: AscentParameters, step: number): LinearModel {
  if (!path) return model;
  const size = model.weights.length;
  const slot = path.trail.steps.filter((kept) => kept > 0 && kept <= step).length;
  const weights = path.trail.weights.subarray(slot * size, (slot + 1) * size);
  return { ...model, weights: weightsFromFrame(path.frame, weights) };
}
