import { range, sum } from 'd3-array';
import { solved } from '../../numerics/algebra/cholesky';
import { dot } from '../../numerics/algebra/vectors';
import { allPositions } from '../../numerics/arrays/positions';
import { wald } from '../linear/coefficients';
import type { Description, TrainingData } from '../model';
import { INTERCEPT, type Coefficient, type Coefficients } from '../parts';
import { checkProportionalOdds } from './assumption';
import { groupGradients, logLikelihood } from './likelihood';
import { orderedRows, type OrdinalModel } from './model';
import { curvatureAt } from './optimum';

/** Survey weights need the sandwich too, with each row as a group of its own. */
export function sandwichGroups({ groups, weights }: TrainingData): Int32Array | null {
  return groups ?? (weights ? allPositions(weights.length) : null);
}

export function ordinalCoefficients(
  { point, l2 }: Pick<OrdinalModel, 'point' | 'l2'>,
  data: TrainingData,
  poll: () => void,
): Coefficients {
  const { terms, classes, weights } = data;
  const groups = sandwichGroups(data);
  const rows = orderedRows(data, poll);
  const { cuts } = rows;
  const curvature = curvatureAt(rows, point, l2);
  const gradients = groups && groupGradients(rows, point, groups);

  /** Of a weighted sum of the parameters. With G groups, the sandwich times G / (G − 1), and t on G − 1. */
  const coefficient = (name: string, term: string, combination: Float64Array): Coefficient => {
    poll();
    const [estimate, direction] = [dot(combination, point), solved(curvature, combination)];
    const freedom = gradients ? gradients.length - 1 : undefined;
    const slopes = direction.subarray(cuts);
    const variance = gradients
      ? (sum(gradients, (gradient) => dot(gradient, direction) ** 2) * gradients.length) /
          (gradients.length - 1) +
        l2 * dot(slopes, slopes)
      : dot(combination, direction);
    return { class: name, term, estimate, ...wald(estimate, { se: Math.sqrt(variance), freedom }, l2 === 0) };
  };

  const names = rows.outcomeClasses.map((label) => classes[label]);
  const slopes = terms.map(({ name, scale }, j) =>
    coefficient(
      'higher',
      name,
      point.map((_, at) => (at === cuts + j ? 1 / scale : 0)),
    ),
  );
  const cutPoints = range(cuts).map((cut) =>
    coefficient(
      `${names[cut]} | ${names[cut + 1]}`,
      INTERCEPT,
      point.map((_, at) =>
        at < cuts ? Number(at === cut) : terms[at - cuts].center / terms[at - cuts].scale,
      ),
    ),
  );
  return {
    rows: [...slopes, ...cutPoints],
    against: 'lower',
    ordered: true,
    finite: true,
    intervals: l2 === 0 ? 'wald' : 'penalized-wald',
    ...(gradients && data.groups && { groups: gradients.length }),
    ...(weights && { survey: true }),
  };
}

export function describeOrdinal(model: OrdinalModel, data: TrainingData, poll: () => void): Description {
  const { point, l2 } = model;
  const rows = orderedRows(data, poll);
  const top = logLikelihood(rows, point, new Float64Array(point.length));
  return {
    parts: {
      coefficients: ordinalCoefficients(model, data, poll),
      logLikelihood: top,
      ...(l2 === 0 && !data.weights && { aic: 2 * point.length - 2 * top }),
    },
    warnings: checkProportionalOdds(rows, data.terms, sandwichGroups(data)),
  };
}
