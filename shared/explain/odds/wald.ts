import betainc from '@stdlib/math-base-special-betainc';
import { cholesky, solveInPlace } from '../../numerics/algebra/cholesky';
import { dot } from '../../numerics/algebra/vectors';
import { chiSquareTail } from '../../numerics/statistics/chi-square';

export interface TestResult {
  /** A chi-square, or an F where there is a `residualDf`. */
  statistic: number;
  df: number;
  residualDf?: number;
  p: number;
}

/** With fewer degrees of freedom, nothing shows how the groups vary. */
const LEAST_FREEDOM = 0.75;

export function chiSquareTest(statistic: number, df: number): TestResult {
  return { statistic: Math.max(0, statistic), df, p: chiSquareTail(statistic, df) };
}

export function fTest(statistic: number, df: number, residualDf: number): TestResult | null {
  if (!(residualDf >= LEAST_FREEDOM && statistic >= 0)) return null;
  const p = betainc(residualDf / (residualDf + df * statistic), residualDf / 2, df / 2);
  return { statistic, df, residualDf, p };
}

/** Hotelling's test of `df` estimates, whose covariance was itself estimated with `freedom` degrees of freedom. */
export function hotellingTest(statistic: number, df: number, freedom: number): TestResult | null {
  const residualDf = freedom - df + 1;
  return fTest((statistic * residualDf) / (df * freedom), df, residualDf);
}

/** b'C⁻¹b; null where the covariance C is singular. */
export function waldStatistic(
  estimates: Float64Array,
  covariance: (a: number, b: number) => number,
  poll: () => void,
): number | null {
  const size = estimates.length;
  const matrix = new Float64Array(size * size).map((_, at) => covariance(Math.floor(at / size), at % size));
  const factor = cholesky(matrix, new Float64Array(size), poll);
  if (!factor) return null;
  const solved = estimates.slice();
  solveInPlace(factor, solved);
  return dot(estimates, solved);
}
