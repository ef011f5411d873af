/**
 * Brant's (1990) test of proportional odds. Each cut gets a logistic regression of its own, and a Wald test
 * asks whether their slopes are equal. The gradients of the fits at cuts j ≤ l have the covariance
 * Σ πⱼ (1 − πₗ) x x', where πⱼ is a row's chance of lying at or below cut j. With groups, that is replaced
 * by the covariance of the groups' gradients, and χ² by Hotelling's T².
 */
import betainc from '@stdlib/math-base-special-betainc';
import { range } from 'd3-array';
import { cholesky, solved, type Cholesky } from '../../numerics/algebra/cholesky';
import { addScaled, dot } from '../../numerics/algebra/vectors';
import { chanceOf } from '../../numerics/scalars/secants';
import { chiSquareTail } from '../../numerics/statistics/chi-square';
import { readRow } from '../../wasm/matrix/design-matrix';
import { groupGradients, type OrderedRows } from './likelihood';
import { curvatureAt, maximise } from './optimum';

export interface WaldTest {
  statistic: number;
  df: number;
  p: number;
}

interface CutFit {
  rows: OrderedRows;
  point: Float64Array;
  curvature: Cholesky;
}

/** The covariance of the fits' gradients laid end to end, as its rows. */
interface Covariance {
  matrix: Float64Array[];
  groups?: number;
}

function mirrored(lower: Float64Array[]): Float64Array[] {
  return lower.map((own, i) => own.map((value, j) => (j <= i ? value : lower[j][i])));
}

function modelCovariance({ matrix, weights, poll }: OrderedRows, fits: CutFit[]): Covariance {
  const width = matrix.columns + 1;
  const lower = range(fits.length * width).map(() => new Float64Array(fits.length * width));
  // A cut-point enters with the other sign than a slope.
  const x = new Float64Array(width).fill(-1);
  const cells = x.subarray(1);
  for (let row = 0; row < matrix.rows; row++) {
    if (row % 16 === 0) poll();
    readRow(matrix, row, cells);
    const below = fits.map(({ point }) => chanceOf(-dot(x, point)));
    for (let l = 0; l < fits.length; l++) {
      for (let j = 0; j <= l; j++) {
        const shared = (weights ? weights[row] : 1) * below[j] * (1 - below[l]);
        for (let a = 0; a < width; a++) {
          const [into, scaled] = [lower[l * width + a], shared * x[a]];
          for (let b = 0; b < width; b++) into[j * width + b] += scaled * x[b];
        }
      }
    }
  }
  return { matrix: mirrored(lower) };
}

function clusterCovariance({ poll }: OrderedRows, fits: CutFit[], groupOf: Int32Array): Covariance {
  const byFit = fits.map(({ rows, point }) => groupGradients(rows, point, groupOf));
  const [groups, width] = [byFit[0].length, fits[0].point.length];
  const whole = new Float64Array(fits.length * width);
  const matrix = Array.from(whole, () => new Float64Array(whole.length));
  for (let group = 0; group < groups; group++) {
    poll();
    byFit.forEach((gradients, at) => whole.set(gradients[group], at * width));
    matrix.forEach((into, i) => addScaled(into, (whole[i] * groups) / (groups - 1), whole));
  }
  return { matrix, groups };
}

/** Of the slopes in these columns, each later cut's less the first's. */
function testEqual(
  fits: CutFit[],
  { matrix, groups }: Covariance,
  columns: number[],
  poll: () => void,
): WaldTest | null {
  const width = fits[0].point.length;
  const contrasts = range(1, fits.length).flatMap((cut) =>
    columns.map((column) => {
      const unit = new Float64Array(width).fill(1, column + 1, column + 2);
      const influence = new Float64Array(matrix.length);
      influence.set(solved(fits[0].curvature, unit).map((value) => -value));
      influence.set(solved(fits[cut].curvature, unit), cut * width);
      const spread = Float64Array.from(matrix, (row) => dot(row, influence));
      return { influence, spread, difference: fits[cut].point[column + 1] - fits[0].point[column + 1] };
    }),
  );
  const df = contrasts.length;
  const covariance = contrasts.flatMap(({ spread }) =>
    contrasts.map(({ influence }) => dot(spread, influence)),
  );
  const factor = cholesky(Float64Array.from(covariance), new Float64Array(df), poll);
  if (!factor || (groups !== undefined && groups <= 2 * df)) return null;
  const differences = Float64Array.from(contrasts, ({ difference }) => difference);
  const statistic = dot(differences, solved(factor, differences));
  const p = groups
    ? betainc((groups - 1) / (groups - 1 + statistic), (groups - df) / 2, df / 2)
    : chiSquareTail(statistic, df);
  return { statistic, df, p };
}

/** A test for each set of columns. Null where a cut's own fit is separable, or the groups are too few. */
export function brantTests(
  rows: OrderedRows,
  groups: Int32Array | null,
  sets: number[][],
): (WaldTest | null)[] {
  const fits: CutFit[] = [];
  for (let cut = 0; cut < rows.cuts; cut++) {
    const binary = { ...rows, cuts: 1, outcomes: rows.outcomes.map((outcome) => Number(outcome > cut)) };
    const { point, finite } = maximise(binary, 0);
    if (!finite) return sets.map(() => null);
    fits.push({ rows: binary, point, curvature: curvatureAt(binary, point, 0) });
  }
  const covariance = groups ? clusterCovariance(rows, fits, groups) : modelCovariance(rows, fits);
  return sets.map((columns) => testEqual(fits, covariance, columns, rows.poll));
}
