import gamma from '@stdlib/random-base-gamma';
import mt19937 from '@stdlib/random-base-mt19937';
import normal from '@stdlib/random-base-normal';

export interface Random {
  /** On [0, 1). */
  uniform(): number;
  normal(): number;
  /** With rate 1. */
  gamma(shape: number): number;
}

/** Each path of whole numbers, such as [seed, fold, chain], names a stream of its own. */
export function createRandom(path: readonly number[]): Random {
  // The generator refuses a lone seed of 0, and its factory's types leave out `normalized`.
  const { normalized: prng } = mt19937.factory({ seed: [1, ...path] }) as unknown as {
    normalized: () => number;
  };
  const drawGamma = gamma.factory({ prng });
  return { uniform: prng, normal: normal.factory(0, 1, { prng }), gamma: (shape) => drawGamma(shape, 1) };
}

/** For a stream of its own. */
export function drawSeed(random: Random): number {
  return Math.floor(random.uniform() * 2 ** 32);
}

/** Fisher-Yates, in place. */
export function shuffle(items: { length: number; [index: number]: number }, random: Random): void {
  for (let last = items.length - 1; last > 0; last--) {
    const other = Math.floor(random.uniform() * (last + 1));
    const kept = items[last];
    items[last] = items[other];
    items[other] = kept;
  }
}

/** Draws one of `count` weights from `start` on, given a number that is uniform between 0 and their sum. */
export function drawIndex(weights: Float64Array, start: number, count: number, uniform: number): number {
  let index = 0;
  let rest = uniform - weights[start];
  while (rest >= 0 && index < count - 1) rest -= weights[start + ++index];
  return index;
}
