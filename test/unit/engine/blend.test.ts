import { expect, test } from 'vitest';
import { model, onIris } from './support';

const MEMBERS = [model('a', 'logistic'), model('b', 'lda'), model('c', 'majority')];

test('a blend follows its members, fits none of them twice, and predicts their weighted mean', async () => {
  const { window, pool, session } = await onIris(model('mix', 'blend'), ...MEMBERS);
  expect(pool.named('split')).toHaveLength(3 * 6);
  const cells = ['6', '2.9', '4.9', '1.6'];
  const predicted = async (id) => (await window.ask('rowPrediction', { model: id, cells })).probabilities;
  const { weights } = session.held.snapshot.results[0].result.parts;
  expect(weights.map(({ name }) => name)).not.toContain('c');
  const own = await Promise.all(weights.map(({ name }) => predicted(name)));
  const mean = [0, 1, 2].map((k) => weights.reduce((total, { weight }, m) => total + weight * own[m][k], 0));
  expect(await predicted('mix')).toEqual(mean.map((probability) => expect.closeTo(probability, 12)));

  const [before] = window.status.results;
  window.edit({ models: window.work.models.with(1, model('a', 'logistic', { settings: { l2: 30 } })) });
  await window.settled();
  expect(window.stateOf('mix').is).toBe('done');
  expect(window.status.results[0]).not.toBe(before);
  expect(pool.named('split')).toHaveLength(4 * 6);
});

test('a blend says what it lacks: other models, or cross-validation', async () => {
  const { window } = await onIris(model('mix', 'blend'), MEMBERS[0]);
  expect(window.stateOf('mix').problem.code).toBe('too-few-to-blend');
  window.editTask({ validation: { plan: 'holdout', share: 0.25 } });
  await window.settled();
  expect(window.stateOf('mix')).toMatchObject({ is: 'skipped', problem: { code: 'blend-needs-folds' } });
});
