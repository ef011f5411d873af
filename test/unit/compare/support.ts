import { rankScores } from '@shared/metrics/ranking';
import { logistic } from '@shared/models/logistic';
import { createRandom } from '@shared/numerics/random/random';
import { fitTask, ignore, tableOf, taskFor } from '../support';

export const RULE = { cutoff: 0.5, threshold: null };
export const sigmoid = (score) => 1 / (1 + Math.exp(-score));

export function scoredModelOf(name, scored, more = {}) {
  return {
    name,
    yardstick: false,
    isGuess: false,
    precedence: 0,
    complexity: 0,
    scored,
    ranking: rankScores(scored, ignore),
    rule: RULE,
    ...more,
  };
}

/** A model from each row's probability of the second class. */
export function binary(name, truth, chances, { groups = null, ...more } = {}) {
  const probabilities = Float64Array.from([...chances].flatMap((chance) => [1 - chance, chance]));
  const scored = {
    classes: ['no', 'yes'],
    positive: 1,
    truth: Int32Array.from(truth),
    probabilities,
    groups,
  };
  return scoredModelOf(name, scored, more);
}

export function guess(truth) {
  const share = truth.reduce((sum, label) => sum + label, 0) / truth.length;
  return binary(
    'Guess',
    truth,
    truth.map(() => share),
    { yardstick: true, isGuess: true },
  );
}

/** Models that each see the class through noise of their own, with the given strengths. A case has `copies` rows. */
export function synthetic(seed, strengths, { cases = 150, share = 0.4, copies = 1, grouped = false } = {}) {
  const random = createRandom([seed]);
  const labels = Array.from({ length: cases }, () => Number(random.uniform() < share));
  const copied = (values) => values.flatMap((value) => Array(copies).fill(value));
  const groups = grouped ? Int32Array.from(copied([...labels.keys()])) : null;
  const prior = Math.log(share / (1 - share));
  return strengths.map((strength, index) => {
    const chances = labels.map((label) =>
      sigmoid(prior + strength * (strength * (label - 0.5) + random.normal())),
    );
    return binary(`Model ${index + 1}`, copied(labels), copied(chances), { groups });
  });
}

/** Cross-validated logistic fits, each with `width` features of its own, of which the first has the given effect. */
export async function crossValidated(seed, effects, { rows = 100, width = 1 } = {}) {
  const random = createRandom([seed]);
  const labels = Array.from({ length: rows }, () => Number(random.uniform() < 0.5));
  const models = [];
  for (const [index, effect] of effects.entries()) {
    const features = Array.from({ length: width }, (_, feature) => [
      `x${feature}`,
      labels.map((label) => (feature === 0 ? effect * label : 0) + random.normal()),
    ]);
    const table = tableOf({
      ...Object.fromEntries(features),
      y: labels.map((label) => (label ? 'yes' : 'no')),
    });
    const task = taskFor(table, { target: 'y', validation: { plan: 'cv', folds: 5 } });
    models.push(scoredModelOf(`Model ${index + 1}`, (await fitTask(table, task, logistic)).scored));
  }
  return models;
}
