import { range, sum } from 'd3-array';
import { EXPONENTIAL, UNVECTORISED } from '../../models/cost';
import type { TrainingData } from '../../models/model';
import { ordinalCoefficients, sandwichGroups } from '../../models/ordinal/describe';
import { groupGradients, information, logLikelihood } from '../../models/ordinal/likelihood';
import { orderedRows } from '../../models/ordinal/model';
import { curvatureAt, maximise } from '../../models/ordinal/optimum';
import { solved } from '../../numerics/algebra/cholesky';
import { dot } from '../../numerics/algebra/vectors';
import { withColumns } from './columns';
import type { Refit, Regression } from './refit';
import { chiSquareTest, hotellingTest, waldStatistic } from './wald';

const NEWTON_STEPS = 8;

function topOf(
  data: TrainingData,
  poll: () => void,
): { point: Float64Array; finite: boolean; value: number } {
  const rows = orderedRows(data, poll);
  const { point, finite } = maximise(rows, 0);
  return { point, finite, value: logLikelihood(rows, point, new Float64Array(point.length)) };
}

function refit(data: TrainingData, poll: () => void): Refit {
  const rows = orderedRows(data, poll);
  const { point, finite, value } = topOf(data, poll);
  return {
    coefficients: () => ({ ...ordinalCoefficients({ point, l2: 0 }, data, poll), finite }),
    information: () => ({ matrix: information(rows, point), intercepts: rows.cuts }),
    likelihoodRatio(columns) {
      const free = range(data.terms.length).filter((column) => !columns.includes(column));
      const restricted = withColumns(data, { columns: free }, poll, (part) => topOf(part, poll).value);
      return chiSquareTest(2 * (value - restricted), columns.length);
    },
    wald(columns) {
      const curvature = curvatureAt(rows, point, 0);
      const places = columns.map((column) => rows.cuts + column);
      const directions = places.map((place) =>
        solved(
          curvature,
          point.map((_, at) => Number(at === place)),
        ),
      );
      const groups = sandwichGroups(data);
      const gradients = groups && groupGradients(rows, point, groups);
      const influences = gradients?.map((gradient) =>
        directions.map((direction) => dot(gradient, direction)),
      );
      const statistic = waldStatistic(
        Float64Array.from(places, (place) => point[place]),
        (a, b) =>
          influences
            ? (sum(influences, (one) => one[a] * one[b]) * influences.length) / (influences.length - 1)
            : directions[a][places[b]],
        poll,
      );
      if (statistic === null) return null;
      return influences
        ? hotellingTest(statistic, columns.length, influences.length - 1)
        : chiSquareTest(statistic, columns.length);
    },
  };
}

export const ordinalRegression: Regression = {
  fit: (data, _, poll) => refit(data, poll),
  work({ labels, classes }, columns) {
    const size = columns + classes.length - 1;
    return (
      NEWTON_STEPS *
      UNVECTORISED *
      (labels.length * (size ** 2 / 2 + 6 * size + 8 * EXPONENTIAL) + size ** 3 / 3)
    );
  },
};
