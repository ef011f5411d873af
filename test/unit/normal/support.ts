import { hierarchical } from '@shared/models/hierarchical';
import { mixture } from '@shared/models/mixture';
import { createRandom } from '@shared/numerics/random/random';
import { loadExample, tableOf } from '../support';

export const BOTH = [mixture, hierarchical];
export const PAPER = { inputs: 'sum', priors: 'fixed', chains: 3, draws: 5000 };
export const SHORT = { chains: 2, warmup: 100, draws: 100 };
export const iris = await loadExample('iris');

export const parameterOf = (result, name) =>
  result.parts.posterior.parameters.find((one) => one.name === name);

export function predictedClasses({ scored: { truth, probabilities, classes } }): number[] {
  return Array.from(truth, (_, row) => {
    const own = probabilities.subarray(row * classes.length, (row + 1) * classes.length);
    return own.indexOf(Math.max(...own));
  });
}

export function accuracyOf(result): number {
  const predicted = predictedClasses(result);
  return predicted.filter((label, row) => label === result.scored.truth[row]).length / predicted.length;
}

/** Classes of the given sizes, `gap` standard deviations apart on each feature. */
export function blobs(sizes: number[], features: number, gap: number, extra = {}) {
  const random = createRandom([7]);
  const labels = sizes.flatMap((size, k) => new Array(size).fill(k));
  const columns = Array.from({ length: features }, (_, j) => [
    `x${j + 1}`,
    labels.map((label) => gap * label + random.normal()),
  ]);
  const table = tableOf({
    ...Object.fromEntries(columns),
    ...extra,
    kind: labels.map((label) => `c${label}`),
  });
  return { table, task: { target: 'kind', features: table.columns.slice(0, -1).map(({ name }) => name) } };
}
