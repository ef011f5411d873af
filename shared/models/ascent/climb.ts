import type { LiveCurves } from '../../core/progress';
import { addScaled, norm } from '../../numerics/algebra/vectors';
import { weightsFromFrame } from '../../wasm/matrix/frame';
import type { FitContext } from '../model';
import type { History } from '../parts';
import type { AscentObjective } from './objective';
import type { AscentSettings } from './settings';
import { keptIterationCount, liveCurve, thinnedIterations } from './thinning';

export type AscentTrace = Pick<History, 'logLikelihood' | 'steps' | 'weights'>;

export interface AscentRun {
  /** On the standardised terms. */
  weights: Float64Array;
  /** Updates made: fewer than were asked for only where the weights ran away. */
  steps: number;
  /** Updates that lowered the objective, and the step that the last of them led to. */
  falls: number;
  lastFall: number;
  /** Of a final fit. */
  trail: AscentTrace | null;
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
  const steps = Int32Array.from(thinnedIterations(iterations, keptIterationCount(iterations, size)));
  const weights = new Float64Array(steps.length * size);
  let last = 0;
  let slot = 0;
  return {
    record(step: number, value: number, current: Float64Array): void {
      // Each step takes the next kept step's slot until that comes, so a run cut short keeps its end.
      if (step > steps[slot]) slot++;
      last = step;
      logLikelihood[step] = value;
      weights.set(current, slot * size);
    },
    live: (): LiveCurves => liveCurve(logLikelihood, last),
    finish(): AscentTrace {
      steps[slot] = last;
      return {
        logLikelihood: logLikelihood.slice(0, last + 1),
        steps: steps.slice(0, slot + 1),
        weights: weights.slice(0, (slot + 1) * size),
      };
    },
  };
}

/** From zero, adds the step size times the gradient of the mean objective, over and over. */
export function climb(
  ascent: AscentObjective,
  { stepSize, iterations }: AscentSettings,
  context: FitContext,
): AscentRun {
  const recorder = context.final ? createRecorder(iterations, ascent.size) : null;
  const weights = new Float64Array(ascent.size);
  const next = new Float64Array(ascent.size);
  let steps = 0;
  let falls = 0;
  let lastFall = 0;
  ascent.moveTo(weights);
  recorder?.record(0, ascent.logLikelihood, weights);
  while (steps < iterations) {
    const before = ascent.objective;
    addScaled(next, stepSize / ascent.rows.matrix.rows, ascent.gradient);
    ascent.moveTo(next);
    if (!(ascent.objective > -RUNAWAY && norm(ascent.standardizedWeights) < RUNAWAY)) break;
    weights.set(next);
    steps++;
    if (hasFallen(before, ascent.objective)) {
      falls++;
      lastFall = steps;
    }
    recorder?.record(steps, ascent.logLikelihood, weights);
    context.progress(steps / iterations, recorder?.live);
  }
  const trail = recorder?.finish() ?? null;
  return { weights: weightsFromFrame(ascent.frame, weights), steps, falls, lastFall, trail };
}
