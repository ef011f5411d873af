import { expect, test } from 'vitest';
import { findModel } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { predict } from '@shared/pipeline/pipeline';
import { selectDataset } from '@shared/task/dataset';
import { blendResult, blendScores } from '@shared/validation/blend';
import { scoredRowsOf } from '@shared/validation/fit-split';
import { fitTask, ignore, loadExample, taskFor, times } from '../support';

const ROWS = 300;
const foldOf = Int32Array.from(times(ROWS, (row) => row % 5));

function scoredOf(truth, chanceOf) {
  const probabilities = Float64Array.from(times(truth.length, chanceOf).flatMap((p) => [1 - p, p]));
  return {
    classes: ['a', 'b'],
    positive: 1,
    truth,
    probabilities,
    groups: null,
    foldOf: truth.map((_, row) => row % 5),
  };
}

function noise(seed) {
  const { uniform } = createRandom([seed]);
  const truth = Int32Array.from(times(ROWS, () => Number(uniform() < 0.5)));
  return times(8, () => scoredOf(truth, () => 0.3 + 0.4 * uniform()));
}

test('the weights are those of the mixture that the classes came from', () => {
  const { uniform } = createRandom([1]);
  const chances = times(20_000, () => [uniform(), uniform()]);
  const truth = Int32Array.from(chances, ([p, q]) => Number(uniform() < 0.7 * p + 0.3 * q));
  const [final] = blendScores(
    [0, 1].map((m) => scoredOf(truth, (row) => chances[row][m])),
    ignore,
  ).weights;
  expect(final).toEqual([expect.closeTo(0.7, 1.5), expect.closeTo(0.3, 1.5)]);
});

test('the classes of a fold have no part in the weights that score it', () => {
  const members = noise(2);
  const truth = members[0].truth.map((label, row) => (foldOf[row] === 3 ? 1 - label : label));
  const [before, after] = [members, members.map((scored) => ({ ...scored, truth }))].map(
    (some) => blendScores(some, ignore).weights,
  );
  expect(after[1 + 3]).toEqual(before[1 + 3]);
  expect(after[1]).not.toEqual(before[1]);
});

test('on noise, a blend does not beat guessing', () => {
  const losses = times(40, (seed) => blendScores(noise(seed), ignore).ranking.logLoss);
  expect(losses.reduce((a, b) => a + b) / losses.length).toBeGreaterThan(Math.log(2));
});

test('a blend’s folds give its held-out probabilities again', async () => {
  const table = await loadExample('penguins');
  const task = taskFor(table, { target: 'sex', validation: { plan: 'cv', folds: 3 } });
  const members = [];
  for (const name of ['logistic', 'boosting', 'forest'])
    members.push({ name, result: await fitTask(table, task, findModel(name)) });
  const { folds, scored } = blendResult(
    findModel('blend'),
    members,
    blendScores(
      members.map(({ result }) => result.scored),
      ignore,
    ),
  );
  const rows = scoredRowsOf(selectDataset(table, task), { heldOut: 1, scores: true });
  const held = scored.probabilities.filter((_, at) => scored.foldOf[at >> 1] === 1);
  expect([...predict(folds[1], rows, ignore)]).toEqual(
    [...held].map((probability) => expect.closeTo(probability, 12)),
  );
});
