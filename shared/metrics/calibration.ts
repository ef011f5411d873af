import { clamp } from '../numerics/scalars/clamp';
import { chancesOf, type Scored } from './scored';

/** Cox's logistic regressions of the outcome on the predicted log-odds. Null where there is no finite estimate. */
export interface Calibration {
  /** 1 at best. Below it, the probabilities are too extreme. */
  slope: number | null;
  /** With the slope held at 1 (Van Calster and others, 2019). 0 at best; above it, the probabilities are too low. */
  intercept: number | null;
}

/** The log-odds of 1e-15, at which the log-loss clips too. */
const MOST_LOG_ODDS = Math.log(1e15);
const MOST_STEPS = 200;
const TOLERANCE = 1e-7;
/** Log-odds that differ by less are the same but for rounding. */
const ROUNDING = 1e-9;

export function logOddsOf(scored: Scored, k: number): Float64Array {
  return chancesOf(scored, k).map((chance) =>
    clamp(Math.log(chance / (1 - chance)), -MOST_LOG_ODDS, MOST_LOG_ODDS),
  );
}

/** Newton's method for a + b x from (0, 1), with b held unless `fitsSlope`. A step that loses is halved. */
function fitLine(
  { truth, weights }: Scored,
  k: number,
  x: Float64Array,
  fitsSlope: boolean,
): number[] | null {
  let [a, b, stepA, stepB, best] = [0, 1, 0, 0, Infinity];
  for (let step = 0; step < MOST_STEPS; step++) {
    let [loss, byA, byB, aa, ab, bb] = [0, 0, 0, 0, 0, 0];
    for (let row = 0; row < x.length; row++) {
      const weight = weights ? weights[row] : 1;
      const outcome = Number(truth[row] === k);
      const z = a + stepA + (b + stepB) * x[row];
      const tail = Math.exp(-Math.abs(z));
      const residual = weight * (outcome - (z > 0 ? 1 : tail) / (1 + tail));
      const curvature = (weight * tail) / (1 + tail) ** 2;
      loss += weight * (Math.max(z, 0) - outcome * z + Math.log1p(tail));
      byA += residual;
      byB += residual * x[row];
      aa += curvature;
      ab += curvature * x[row];
      bb += curvature * x[row] ** 2;
    }
    if (loss <= best * (1 + 1e-12)) {
      [a, b, best] = [a + stepA, b + stepB, loss];
      stepB = fitsSlope ? (aa * byB - ab * byA) / (aa * bb - ab ** 2) : 0;
      stepA = (byA - ab * stepB) / aa;
      const size = Math.hypot(stepA, stepB);
      if (!Number.isFinite(size)) return null;
      if (size < TOLERANCE) return [a + stepA, b + stepB];
      // Where every probability is near 0 or 1, the curvature is too slight to go by.
      const shrink = Math.min(1, (MOST_LOG_ODDS + Math.hypot(a, b)) / size);
      [stepA, stepB] = [stepA * shrink, stepB * shrink];
    } else {
      [stepA, stepB] = [stepA / 2, stepB / 2];
    }
  }
  return null;
}

/** Of class `k` against the rest. */
export function calibrate(scored: Scored, k: number): Calibration {
  const x = logOddsOf(scored, k);
  const [lows, highs] = [Infinity, -Infinity].map((start) => [start, start]);
  x.forEach((value, row) => {
    const side = Number(scored.truth[row] === k);
    lows[side] = Math.min(lows[side], value);
    highs[side] = Math.max(highs[side], value);
  });
  if (lows.includes(Infinity)) return { slope: null, intercept: null };
  const overlap = highs[0] - lows[1] > ROUNDING && highs[1] - lows[0] > ROUNDING;
  return {
    slope: overlap ? (fitLine(scored, k, x, true)?.[1] ?? null) : null,
    intercept: fitLine(scored, k, x, false)?.[0] ?? null,
  };
}
