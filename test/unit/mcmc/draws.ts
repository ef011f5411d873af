import type { Draws } from '@shared/mcmc/types';
import { createRandom } from '@shared/numerics/random/random';
import { referenceText } from '../support';

export function referenceColumns(file: string): Record<string, Float64Array> {
  const [head, ...rows] = referenceText(file)
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  return Object.fromEntries(
    head.map((name, at) => [name, Float64Array.from(rows, (row) => Number(row[at]))]),
  );
}

export function drawsOf(byName: Record<string, ArrayLike<number>>, chains = 4): Draws {
  const values = Float64Array.from(Object.values(byName).flatMap((series) => Array.from(series)));
  const names = Object.keys(byName);
  return { names, chains, length: values.length / names.length / chains, values };
}

/** A stationary series of unit variance whose autocorrelation at lag k is `rho` to the k. */
export function autoregressive(length: number, rho: number, seed = 1): Float64Array {
  const random = createRandom([seed]);
  let value = random.normal();
  return Float64Array.from(
    { length },
    () => (value = rho * value + Math.sqrt(1 - rho ** 2) * random.normal()),
  );
}
