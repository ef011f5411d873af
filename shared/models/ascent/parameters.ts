import { weightsFromFrame, type Frame } from '../../wasm/matrix/frame';
import type { LinearModel } from '../linear/linear-model';
import type { AscentTrace } from './climb';

export interface AscentParameters {
  /** After the last update. */
  model: LinearModel;
  overshot: boolean;
  /** Of a final fit, with the frame that its weights are in. */
  path: { trace: AscentTrace; frame: Frame } | null;
}

/** The model as it stood at the last kept iteration that is not after `iteration`. */
export function modelAtIteration({ model, path }: AscentParameters, iteration: number): LinearModel {
  if (!path) return model;
  const size = model.weights.length;
  const slot = path.trace.iterations.filter((kept) => kept > 0 && kept <= iteration).length;
  const weights = path.trace.weights.subarray(slot * size, (slot + 1) * size);
  return { ...model, weights: weightsFromFrame(path.frame, weights) };
}
