import { expect, test } from 'vitest';
import { model, onIris } from './support';

test.each([
  [{ plan: 'cv', folds: 5 }, 0],
  [{ plan: 'holdout', share: 0.25 }, 6],
  [{ plan: 'none' }, 6],
])('under %j a first rule takes %d fits, and changing it takes none', async (validation, fits) => {
  const { window, pool } = await onIris(model('lda', 'lda'));
  const fitsAfter = async (changes) => {
    const before = pool.named('split').length;
    window.editTask(changes);
    await window.settled();
    return pool.named('split').length - before;
  };
  await fitsAfter({ classes: ['versicolor', 'virginica'], validation });
  expect(await fitsAfter({ cutoffRule: { by: 'recall', recall: 0.9 } })).toBe(fits);
  const { cutoff } = window.stateOf('lda');
  expect(await fitsAfter({ cutoffRule: { by: 'recall', recall: 0.5 } })).toBe(0);
  expect(window.stateOf('lda').cutoff).toBeGreaterThan(cutoff);
  expect(await fitsAfter({ cutoffRule: { by: 'costs', miss: 5, alarm: 1 } })).toBe(0);
  expect(await fitsAfter({ cutoffRule: null })).toBe(0);
});
