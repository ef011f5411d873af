import { expect, test } from 'vitest';
import { gaugeScale } from '@shared/present/figures/ranking';

const model = (id, score) => ({ id, score, interval: [score - 1, score + 1] });
const models = [model('a', 1), model('b', 3)];

test('a far guess leaves the gauge to the models', () => {
  const across = gaugeScale([...models, model('guess', 40)], ['guess']);
  expect([0, 4, 40].map(across)).toEqual([0, 100, 1000]);
});

test('a near guess, or one that is alone, stays on the gauge', () => {
  expect(gaugeScale([...models, model('guess', 7)], ['guess'])(8)).toBe(100);
  expect(gaugeScale([model('guess', 7)], ['guess'])(7)).toBe(50);
});
