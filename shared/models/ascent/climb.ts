import type { LiveCurves } from '../../core/progress';
import { addScaled, norm } from '../../numerics/algebra/vectors';
import { weightsFromFrame } from '../../wasm/matrix/frame';
import type { FitContext } from '../model';
import type { History } from '../parts';
import type { AscentObjective } from './objective';
import type { AscentSettings } from './settings';
import { keptIterationCount, liveCurve, thinnedIterations } from './thinning';

export type AscentTrace = Pick<History, 'logLikelihood' | 'iterations' | 'weights'>;

export interface AscentRun {
  /** On the standardised terms. */
  weights: Float64Array;
  /** Fewer than were asked for only where the weights diverged. */
  iterations: number;
  /** How many iterations lowered the objective, and the last one that did. */
  falls: number;
  lastFall: number;
  /** Of a final fit. */
  trace: AscentTrace | null;
}

/** A smaller fall, as a share of the objective, is rounding. */
const ROUNDING = 1e-10;
/** A diverging run stops here, while whatever is computed from its weights is still finite. */
const RUNAWAY = 1e100;

/** Whether the objective went down by more than rounding, or stopped being a number. */
export function hasFallen(before: number, after: number): boolean {
  return !(after >= before - ROUNDING * (1 - before));
}

function createRecorder(iterations: number, size: number) {
  const logLikelihood = new Float64Array(iterations + 1);
  const kept = Int32Array.from(thinnedIterations(iterations, keptIterationCount(iterations, size)));
  const weights = new Float64Array(kept.length * size);
  let last = 0;
  let slot = 0;
  return {
    record(iteration: number, value: number, current: Float64Array): void {
      // Every iteration overwrites the slot of the next one to keep, so a run that stops early keeps its last.
      if (iteration > kept[slot]) slot++;
      last = iteration;
      logLikelihood[iteration] = value;
      weights.set(current, slot * size);
    },
    live: (): LiveCurves => liveCurve(logLikelihood, last),
    finish(): AscentTrace {
      kept[slot] = last;
      return {
        logLikelihood: logLikelihood.slice(0, last + 1),
        iterations: kept.slice(0, slot + 1),
        weights: weights.slice(0, (slot + 1) * size),
      };
    },
  };
}

/** Batch gradient ascent from w = 0: w ← w + stepSize ∇f(w) / n, for the objective f summed over n rows. */
export function climb(
  ascent: AscentObjective,
  { stepSize, iterations }: AscentSettings,
  context: FitContext,
): AscentRun {
  const recorder = context.final ? createRecorder(iterations, ascent.size) : null;
  const weights = new Float64Array(ascent.size);
  const next = new Float64Array(ascent.size);
  let done = 0;
  let falls = 0;
  let lastFall = 0;
  ascent.moveTo(weights);
  recorder?.record(0, ascent.logLikelihood, weights);
  while (done < iterations) {
    const before = ascent.objective;
    addScaled(next, stepSize / ascent.rows.matrix.rows, ascent.gradient);
    ascent.moveTo(next);
    if (!(ascent.objective > -RUNAWAY && norm(ascent.standardizedWeights) < RUNAWAY)) break;
    weights.set(next);
    done++;
    if (hasFallen(before, ascent.objective)) {
      falls++;
      lastFall = done;
    }
    recorder?.record(done, ascent.logLikelihood, weights);
    context.progress(done / iterations, recorder?.live);
  }
  const trace = recorder?.finish() ?? null;
  return { weights: weightsFromFrame(ascent.frame, weights), iterations: done, falls, lastFall, trace };
}
