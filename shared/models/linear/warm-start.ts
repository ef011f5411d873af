import { lbfgs, type Preconditioner } from '../../numerics/optimize/lbfgs';
import { positionAt } from '../../numerics/optimize/line-search';
import { countCodes } from '../../table/classes';
import { sampleOfPanels, SMALL_CELLS } from '../../wasm/matrix/design-matrix';
import { weightCount } from '../../wasm/passes/linear-scores';
import { objectiveOf, type Penalized } from './penalized';
import { factorPreconditioner } from './preconditioner';

const SAMPLED_SHARE = 1 / 16;
const FEWEST_ROWS = 1000;
const FEWEST_ROWS_A_WEIGHT = 8;
/** For each weight. A sample's own optimum is off by about a half for each, so more care would be wasted. */
const TOLERANCE = 0.02;
const MOST_ITERATIONS = 20;

/**
 * A rough fit to a sample of the rows: a place near the optimum, and the curvature there, for the price of a few
 * passes over all of them. Null where a sample would be too small, lacks a class, or would need weights.
 */
export function warmStart(
  problem: Penalized,
  start: Float64Array,
): { point: Float64Array; precondition: Preconditioner } | null {
  const { rows, poll } = problem;
  if (rows.rowWeights) return null;
  const wanted = Math.min(SAMPLED_SHARE * rows.matrix.rows, SMALL_CELLS / rows.matrix.columns);
  if (wanted < Math.max(FEWEST_ROWS, FEWEST_ROWS_A_WEIGHT * weightCount(rows))) return null;
  const { matrix, labels } = sampleOfPanels(rows.matrix, rows.labels, wanted);
  const counts = countCodes(labels, rows.outcomes);
  if (counts.includes(0)) return null;

  const share = matrix.rows / rows.matrix.rows;
  const sampled = { ...rows, matrix, labels, counts };
  const penalties = problem.penalties.map((penalty) => share * penalty);
  const sample = { ...problem, rows: sampled, penalties, objective: objectiveOf(sampled, penalties, poll) };
  const { point } = lbfgs(
    sample.objective,
    positionAt(sample.objective, start),
    factorPreconditioner(sample, start),
    TOLERANCE * start.length,
    MOST_ITERATIONS,
  ).position;
  const divide = factorPreconditioner(sample, point, matrix.rows / 2);
  return { point, precondition: (gradient) => divide(gradient).map((step) => share * step) };
}
