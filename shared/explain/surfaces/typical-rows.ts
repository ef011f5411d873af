/** What the terms that are not on a panel are set to. Everything here is on the design matrix's standardised scale. */

import { range } from 'd3-array';
import { spanOf } from '../../explore/values';
import { createRandom, shuffle } from '../../numerics/random/random';
import type { Encoding } from '../../preprocess/encoding';
import { isNumeric } from '../../table/table';
import type { Dataset } from '../../task/dataset';
import { readRow, type DesignMatrix } from '../../wasm/matrix/design-matrix';

/** At a point (u, v) of a panel, term t is `base[t] + alongX[t] * u + alongY[t] * v`. */
export interface Plane {
  base: Float64Array;
  alongX: Float64Array;
  alongY: Float64Array;
}

/** The planes whose probabilities a panel averages. `x` and `y` index the terms; -1 is a feature that was set aside. */
export type OtherFeatures = (x: number, y: number) => Plane[];

const GRID_POINTS = 5;
/** Keeps the regression finite where the two features move as one in the rows that it sees. */
const RIDGE = 1e-12;

/** The panel's own terms are its coordinates. */
function throughPanel(plane: Plane, x: number, y: number): Plane {
  for (const term of [x, y].filter((index) => index >= 0)) {
    plane.base[term] = 0;
    plane.alongX[term] = Number(term === x);
    plane.alongY[term] = Number(term === y);
  }
  return plane;
}

/** Each term's mean, and its covariance with each of `chosen`. */
function moments(
  matrix: DesignMatrix,
  chosen: number[],
): { means: Float64Array; covariances: Float64Array[] } {
  const { rows, columns } = matrix;
  const [cells, means] = [new Float64Array(columns), new Float64Array(columns)];
  const covariances = chosen.map(() => new Float64Array(columns));
  for (let row = 0; row < rows; row++) {
    readRow(matrix, row, cells);
    for (let t = 0; t < columns; t++) means[t] += cells[t];
    chosen.forEach((term, at) => {
      if (term >= 0) for (let t = 0; t < columns; t++) covariances[at][t] += cells[term] * cells[t];
    });
  }
  for (let t = 0; t < columns; t++) means[t] /= rows;
  chosen.forEach((term, at) => {
    if (term < 0) return;
    for (let t = 0; t < columns; t++) covariances[at][t] = covariances[at][t] / rows - means[term] * means[t];
  });
  return { means, covariances };
}

/** Each other term is its least-squares prediction from the pair, over the rows of `matrix`. */
export function followingData(matrix: DesignMatrix, panelTerms: number[]): OtherFeatures {
  const { means, covariances } = moments(matrix, panelTerms);
  const at = (values: Float64Array, term: number): number => (term < 0 ? 0 : values[term]);
  return (x, y) => {
    const [withX, withY] = [x, y].map((term) => covariances[panelTerms.indexOf(term)]);
    const [xx, yy, xy] = [at(withX, x) + RIDGE, at(withY, y) + RIDGE, at(withX, y)];
    const determinant = Math.max(xx * yy - xy * xy, RIDGE ** 2);
    const alongX = withX.map((_, t) => (yy * withX[t] - xy * withY[t]) / determinant);
    const alongY = withX.map((_, t) => (xx * withY[t] - xy * withX[t]) / determinant);
    const base = means.map((mean, t) => mean - alongX[t] * at(means, x) - alongY[t] * at(means, y));
    return [throughPanel({ base, alongX, alongY }, x, y)];
  };
}

/** For each feature, the values that it takes on the grid: 5 even points of a number, every group of a category. */
export function gridAxes(dataset: Dataset, { codings, terms }: Encoding, poll: () => void): number[][] {
  const used = new Set(terms.map(({ source }) => source));
  return codings.map((coding, source) => {
    poll();
    const column = dataset.features[source];
    if (!used.has(source)) return [0];
    if (!isNumeric(column)) return range(coding.kind === 'levels' ? coding.groups.length : 1);
    const { min, max } = spanOf(column.values, dataset.rows);
    return range(GRID_POINTS).map((point) => min + ((max - min) * point) / (GRID_POINTS - 1));
  });
}

/** How many points the grid has on the features other than the terms `x` and `y`; may be Infinity. */
export function gridSize(axes: number[][], { terms }: Encoding, x: number, y: number): number {
  const onPanel = [terms[x]?.source, terms[y]?.source];
  return axes.reduce((size, axis, source) => (onPanel.includes(source) ? size : size * axis.length), 1);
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
export function overGrid(axes: number[][], encoding: Encoding, most: number): OtherFeatures {
  const { terms } = encoding;
  return (x, y) => {
    const others = axes.map((axis, source) =>
      source === terms[x]?.source || source === terms[y]?.source ? [0] : axis,
    );
    const size = gridSize(axes, encoding, x, y);
    const picks = size <= most ? wholeGrid(others, size) : sampledGrid(others, most);
    return range(Math.min(size, most)).map((point) => {
      const base = Float64Array.from(terms, ({ source, group, center, scale }) => {
        const value = picks[source][point];
        return ((group === null ? value : Number(value === group)) - center) / scale;
      });
      const [alongX, alongY] = [new Float64Array(terms.length), new Float64Array(terms.length)];
      return throughPanel({ base, alongX, alongY }, x, y);
    });
  };
}
