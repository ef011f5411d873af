export const sigmoid = (z) => 1 / (1 + Math.exp(-z));
export const atCutoff = (cutoff) => ({ cutoff, threshold: null });

export function scoredOf(truth, chances, { groups = null, weights = null } = {}) {
  const mean = weights && weights.reduce((a, b) => a + b) / weights.length;
  return {
    classes: ['no', 'yes'],
    positive: 1,
    truth: Int32Array.from(truth),
    probabilities: Float64Array.from(chances.flatMap((chance) => [1 - chance, chance])),
    groups: groups && Int32Array.from(groups),
    ...(weights && { weights: Float64Array.from(weights, (weight) => weight / mean) }),
  };
}

/** Independent rows, rows in groups of four copies, and rows with survey weights. */
export const DESIGNS = ['plain', 'grouped', 'weighted'];

export function underDesign(design, drawn, random) {
  const rows = design === 'grouped' ? drawn.flatMap((row) => [row, row, row, row]) : drawn;
  const scored = scoredOf(
    rows.map(({ y }) => y),
    rows.map(({ p }) => p),
    {
      groups: design === 'grouped' ? rows.map((_, at) => Math.floor(at / 4)) : null,
      weights: design === 'weighted' ? rows.map(() => 0.2 + 3 * random.uniform() ** 2) : null,
    },
  );
  return { scored, rows };
}
