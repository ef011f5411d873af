/** Seeded data sets, written to the temporary folder when they are first needed. */

import { existsSync, mkdirSync } from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** sfc32, with a Box-Muller normal. It is not Sepal's generator, so that the data outlive a change to that. */
function createRandom(seed: number) {
  let [a, b, c, counter] = [0x9e3779b9, 0x243f6a88, 0xb7e15162, seed];
  const uniform = () => {
    const t = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + t) | 0;
    return ((t >>> 0) + 0.5) / 2 ** 32;
  };
  for (let i = 0; i < 20; i++) uniform();
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const pick = (weights: number[]) => {
    let rest = uniform() * weights.reduce((sum, weight) => sum + weight);
    let k = 0;
    while (k < weights.length - 1 && (rest -= weights[k]) > 0) k++;
    return k;
  };
  return { uniform, normal, pick };
}

const BINARY = {
  seed: 1,
  rows: 100_000,
  features: 20,
  classes: 2,
  signal: 1.5,
  correlated: true,
  sorted: false,
};
const RECIPES = {
  'binary-100k': BINARY,
  'binary-1m': { ...BINARY, seed: 2, rows: 1_000_000 },
  'multi-100k': { ...BINARY, seed: 3, features: 50, classes: 10, signal: 2 },
  'uncorrelated-100k': { ...BINARY, seed: 5, correlated: false },
  'sorted-100k': { ...BINARY, sorted: true },
};
/** The first `telling` categories have normal effects of this `spread`. A number beside them has the `slope`. */
const LEVELS = {
  'levels-5k': { seed: 6, rows: 5_000, categories: 30, levels: 50, telling: 5, spread: 1, slope: 0 },
  postcode: { seed: 7, rows: 20_000, categories: 1, levels: 3_000, telling: 1, spread: 2, slope: 0.3 },
};

export type DataName = keyof typeof RECIPES | keyof typeof LEVELS;

const many = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, i) => make(i));

/**
 * Where features are correlated, neighbours are so at about 0.8 and all share one factor. Scales run from 0.01
 * to 1000. Classes are drawn from a softmax model, so they overlap.
 */
function* lines({ seed, rows, features, classes, signal, correlated }: typeof BINARY): Generator<string> {
  const { uniform, normal, pick } = createRandom(seed);
  const offsets = many(features, () => 6 * uniform() - 2);
  const weights = many(classes, () => many(features, () => (signal * normal()) / Math.sqrt(features)));
  const biases = many(classes, () => 0.3 * normal());
  for (let row = 0; row < rows; row++) {
    const common = normal();
    let chain = normal();
    const z = many(features, () => {
      if (!correlated) return normal();
      chain = 0.75 * chain + Math.sqrt(1 - 0.75 ** 2) * normal();
      return Math.sqrt(0.2) * common + Math.sqrt(0.8) * chain;
    });
    const cells = z.map((value, j) => ((value + offsets[j]) * 10 ** ((j % 6) - 2)).toFixed(6 - (j % 6)));
    const odds = weights.map((own, k) => Math.exp(own.reduce((sum, w, j) => sum + w * z[j], biases[k])));
    yield `${cells.join()},c${pick(odds)}\n`;
  }
}

function* text(recipe: typeof BINARY): Generator<string> {
  const classOf = (line: string) => Number(line.slice(line.lastIndexOf('c') + 1));
  const rows = recipe.sorted ? [...lines(recipe)].sort((a, b) => classOf(a) - classOf(b)) : lines(recipe);
  let piece = `${many(recipe.features, (j) => `x${j + 1}`).join()},class\n`;
  for (const line of rows) {
    piece += line;
    if (piece.length < 2 ** 16) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}

function* levelsText({
  seed,
  rows,
  categories,
  levels,
  telling,
  spread,
  slope,
}: typeof LEVELS.postcode): Generator<string> {
  const { uniform, normal } = createRandom(seed);
  const effects = many(telling, () => many(levels, () => spread * normal()));
  yield `${slope ? 'x,' : ''}${many(categories, (j) => `k${j + 1}`).join()},class\n`;
  for (let row = 0; row < rows; row++) {
    const [x, codes] = [normal(), many(categories, () => Math.floor(levels * uniform()))];
    const logOdds = effects.reduce((sum, own, j) => sum + own[codes[j]], slope * x);
    const cells = [...(slope ? [x.toFixed(3)] : []), ...codes.map((code) => `L${code}`)];
    yield `${cells.join()},c${Number(uniform() * (1 + Math.exp(-logOdds)) < 1)}\n`;
  }
}

export async function dataFile(name: DataName): Promise<string> {
  const folder = join(tmpdir(), 'sepal-bench');
  const path = join(folder, `${name}.csv`);
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true });
    await writeFile(
      `${path}.part`,
      name === 'levels-5k' || name === 'postcode' ? levelsText(LEVELS[name]) : text(RECIPES[name]),
    );
    await rename(`${path}.part`, path);
  }
  return path;
}
