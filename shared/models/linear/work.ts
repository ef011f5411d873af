/** What the passes of a logistic fit cost, in multiplications, to choose a solver and to estimate time by. */

import { LIMITS } from '../../core/limits';
import { LBFGS_MEMORY } from '../../numerics/optimize/lbfgs';
import type { ProblemSize } from '../../task/size';
import { EXPONENTIAL, UNVECTORISED } from '../cost';
import { factorRows } from './preconditioner';

export interface Work {
  parameters: number;
  /** Whether a whole Hessian is allowed. */
  dense: boolean;
  /** The log-likelihood and its gradient. */
  pass: number;
  /** A whole Hessian and its factor; Infinity where it is not allowed. */
  hessian: number;
  /** A preconditioner's factors; Infinity where they would take too much memory. */
  factors: number;
  /** The most that a search for the optimum holds. */
  bytes: number;
}

const MOST_FACTOR_CELLS = 2 * LIMITS.denseParameters ** 2;

export function workFor(rows: number, terms: number, vectors: number): Work {
  const width = terms + 1;
  const parameters = vectors * width;
  const dense = parameters <= LIMITS.denseParameters;
  const pass = rows * (2 * parameters + EXPONENTIAL * vectors);
  const pairs = Math.max(1, (vectors * (vectors - 1)) / 2);
  const square = width ** 2 / 2;
  const factor = Math.min(rows, factorRows(rows, width)) * square + (UNVECTORISED * width ** 3) / 6;
  const factorCells = vectors * width ** 2;
  const factored = factorCells <= MOST_FACTOR_CELLS;
  const cells = Math.max(dense ? 4 * parameters ** 2 : 0, factored ? 2 * factorCells : 0);
  return {
    parameters,
    dense,
    pass,
    hessian: dense ? pass + rows * pairs * (square + 10) + (UNVECTORISED * parameters ** 3) / 6 : Infinity,
    factors: factored ? 2 * pass + vectors * factor : Infinity,
    bytes: 4 * rows + 8 * (cells + (3 * LBFGS_MEMORY + 10) * parameters),
  };
}

export function workForSize({ rows, terms, classes }: ProblemSize): Work {
  return workFor(rows, terms, classes === 2 ? 1 : classes);
}
