/** What the features that are not on a panel are set to. */

import { mean, range } from 'd3-array';
import { LIMITS } from '../../core/limits';
import { spanOf } from '../../explore/values';
import { dot } from '../../numerics/algebra/vectors';
import { valuesAt } from '../../numerics/arrays/positions';
import { createRandom, shuffle } from '../../numerics/random/random';
import { levelGroupsOf, valuesOf, type Coding, type NumberCoding } from '../../preprocess/coding';
import type { Preprocessing } from '../../preprocess/preprocessor';
import { rowsFor, type Rows } from '../../preprocess/rows';
import type { Column } from '../../table/table';
import type { Dataset } from '../../task/dataset';
import { filled } from '../../wasm/matrix/design-matrix';

/** At the point (u, v) of a panel it is `base + alongX * u + alongY * v`, all in the file's units. */
export interface Plane {
  base: number;
  alongX: number;
  alongY: number;
}

/** For each feature of the fit: a number's value, or the shares of a category's groups. */
type Scenario = (Plane | (Plane & { group: number })[])[];

/** The scenarios whose probabilities a panel averages. `x` and `y` index the features; -1 is one that is not used. */
export type OtherFeatures = (x: number, y: number) => Scenario[];

const GRID_POINTS = 5;
/** Keeps the regression finite where the two features move as one in the rows that it sees. */
const RIDGE = 1e-12;

const flat = (base: number): Plane => ({ base, alongX: 0, alongY: 0 });

function filledValues({ fill }: NumberCoding, column: Column, index: Int32Array): Float64Array {
  const values = valuesAt(valuesOf(column), index);
  const standIn = fill ?? mean(values) ?? 0;
  return values.map((value) => filled(value, standIn));
}

/** A feature of the panel, with its rows standardised. One that is not used is 0 throughout. */
function regressor(coding: Coding | undefined, column: Column, index: Int32Array) {
  const values =
    coding?.kind === 'number' ? filledValues(coding, column, index) : new Float64Array(index.length);
  const center = mean(values) ?? 0;
  const scale = Math.sqrt(mean(values, (value) => (value - center) ** 2) ?? 0) || 1;
  return { center, scale, z: values.map((value) => (value - center) / scale) };
}

/** For a number, or for each group of a category: its mean, and its covariance with each regressor. */
function momentsOf(coding: Coding, column: Column, index: Int32Array, regressors: Float64Array[]) {
  const isNumber = coding.kind === 'number';
  const groups = isNumber ? new Int32Array(index.length) : levelGroupsOf(coding, column, index);
  const values = isNumber ? filledValues(coding, column, index) : new Float64Array(index.length).fill(1);
  const meanWith = (z?: Float64Array): Float64Array => {
    const sums = new Float64Array(isNumber ? 1 : coding.groups.length);
    for (let at = 0; at < index.length; at++) sums[groups[at]] += values[at] * (z ? z[at] : 1);
    return sums.map((total) => total / index.length);
  };
  const means = meanWith();
  // A category of very many levels is stood for by its commonest.
  const kept = range(means.length)
    .sort((a, b) => means[b] - means[a])
    .slice(0, LIMITS.levels + 1);
  return { isNumber, kept, means, covariances: regressors.map(meanWith) };
}

/** Each other feature is its least-squares prediction from the pair, over these rows. */
export function followingData(
  codings: Coding[],
  { columns, index }: Rows<Column>,
  onPanels: number[],
): OtherFeatures {
  const regressors = onPanels.map((source) => regressor(codings[source], columns[source], index));
  const standardised = regressors.map(({ z }) => z);
  const moments = codings.map((coding, source) => momentsOf(coding, columns[source], index, standardised));
  return (x, y) => {
    const [a, b] = [onPanels.indexOf(x), onPanels.indexOf(y)];
    const [u, v] = [regressors[a], regressors[b]];
    const [uu, vv, uv] = [dot(u.z, u.z), dot(v.z, v.z), dot(u.z, v.z)].map((total) => total / index.length);
    const determinant = Math.max((uu + RIDGE) * (vv + RIDGE) - uv * uv, RIDGE ** 2);
    const scenario = moments.map(({ isNumber, kept, means, covariances }) => {
      const planes = kept.map((group) => {
        const [withU, withV] = [covariances[a][group], covariances[b][group]];
        const alongX = ((vv + RIDGE) * withU - uv * withV) / determinant / u.scale;
        const alongY = ((uu + RIDGE) * withV - uv * withU) / determinant / v.scale;
        return { group, alongX, alongY, base: means[group] - alongX * u.center - alongY * v.center };
      });
      return isNumber ? planes[0] : planes;
    });
    return [scenario];
  };
}

/** For each feature, the values that it takes on the grid: 5 even points of a number, every group of a category. */
export function gridAxes(dataset: Dataset, { codings, unused }: Preprocessing, poll: () => void): number[][] {
  const { columns } = rowsFor(codings, { columns: dataset.features, index: dataset.rows });
  return codings.map((coding, source) => {
    poll();
    if (unused.includes(coding.feature)) return [0];
    if (coding.kind === 'levels') return range(coding.groups.length);
    const { min, max } = spanOf(valuesOf(columns[source]), dataset.rows);
    return range(GRID_POINTS).map((point) => min + ((max - min) * point) / (GRID_POINTS - 1));
  });
}

/** How many points the grid has on the features other than `x` and `y`; may be Infinity. */
export function gridSize(axes: number[][], x: number, y: number): number {
  return axes.reduce((size, axis, source) => (source === x || source === y ? size : size * axis.length), 1);
}

/** A Latin hypercube: each feature takes its values equally often, in an order of its own. */
function sampledGrid(axes: number[][], count: number): number[][] {
  const random = createRandom([count]);
  return axes.map((axis) => {
    const picks = range(count).map((point) => axis[Math.floor(((point + 0.5) * axis.length) / count)]);
    shuffle(picks, random);
    return picks;
  });
}

function wholeGrid(axes: number[][], count: number): number[][] {
  let stride = 1;
  return axes.map((axis) => {
    const picks = range(count).map((point) => axis[Math.floor(point / stride) % axis.length]);
    stride *= axis.length;
    return picks;
  });
}

/** Every point of the grid on the other features or, where it has more than `most`, a fixed sample of them. */
export function overGrid(axes: number[][], codings: Coding[], most: number): OtherFeatures {
  return (x, y) => {
    const others = axes.map((axis, source) => (source === x || source === y ? [0] : axis));
    const size = gridSize(axes, x, y);
    const picks = size <= most ? wholeGrid(others, size) : sampledGrid(others, most);
    return range(Math.min(size, most)).map((point) =>
      codings.map(({ kind }, source) =>
        kind === 'number' ? flat(picks[source][point]) : [{ ...flat(1), group: picks[source][point] }],
      ),
    );
  };
}
