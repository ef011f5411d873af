/** Work is counted in multiplications, from which the models estimate their time. */

import { formatCount } from '../core/format';
import { LIMITS } from '../core/limits';
import { Problem } from '../core/problem';
import type { Cost } from './model';

/** In a kernel. */
export const SECONDS_A_MULTIPLICATION = 1.5e-10;
/** What a multiplication outside the kernels counts for. */
export const UNVECTORISED = 6;
/** An exponential and its share of a logarithm. */
export const EXPONENTIAL = 30;

/** A thread compiles a sampler's code when it first runs it, which is much of a small table's time. */
export const COMPILING_SECONDS = 0.35;

/** One row's softmax over linear scores. */
export function probabilityWork(terms: number, vectors: number): number {
  return vectors * (terms + 1 + EXPONENTIAL);
}

/** Refuses a fit that would hold too many `bytes` beside the design matrix. */
export function costOf(multiplications: number, bytes: number): Cost {
  if (bytes > LIMITS.fitBytes) {
    const [needed, allowed] = [bytes, LIMITS.fitBytes].map((count) => formatCount(count / 1e6));
    throw new Problem(
      'too-large',
      `This fit would need ${needed} MB, and the limit is ${allowed} MB. Choose fewer features or classes.`,
    );
  }
  return { seconds: multiplications * SECONDS_A_MULTIPLICATION, bytes };
}

/** Of two parts of a fit, one after the other. */
export function inTurn(first: Cost, second: Cost): Cost {
  return { seconds: first.seconds + second.seconds, bytes: Math.max(first.bytes ?? 0, second.bytes ?? 0) };
}
