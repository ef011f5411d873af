import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unwrap } from '@shared/core/problem';
import { model, startEngine } from '../engine/support';
import { onLoans, RATIO, renamed, TERMS } from './support';

test('undo and redo bring back each table and its results without a refit, though the files are gone', async () => {
  const { engine, window, session, pool, folder, replace } = await onLoans({
    steps: [RATIO],
    models: [model('a', 'logistic', TERMS)],
  });
  const state = () => [window.work, window.status.results, session.held.plan.table.prepared.hash];
  const before = state();
  await replace(renamed({ debt: 'owed' }), 'rename debt=owed');
  const after = state();
  for (const name of ['old.csv', '1.csv']) rmSync(join(folder, name));
  const fits = pool.named('split').length;
  for (const [direction, expected] of [
    ['undo', before],
    ['redo', after],
  ]) {
    unwrap(await engine.changeTable({ do: direction, work: expected[0] }));
    await window.settled();
    expect(state()).toEqual(expected);
    expect((await window.ask('formerScores')) !== null).toBe(direction === 'redo');
  }
  expect(pool.named('split')).toHaveLength(fits);
});

test('an edit that crosses the replacement is kept, and the next engine recovers the new table', async () => {
  const { window, session, folder, replace } = await onLoans({ models: [model('a', 'lda')] });
  window.onOffer = () => window.offers.length === 1 && window.editTask({ seed: 9 });
  const work = await replace(renamed({ debt: 'owed' }), 'rename debt=owed');
  expect(work.task).toMatchObject({ seed: 9, features: ['income', 'owed', 'home'] });
  rmSync(join(folder, '1.csv'));
  const next = startEngine(join(session.folder.copyOf(work.source), '../../..'));
  await next.window.recover(work);
  await next.window.settled();
  expect(next.window.stateOf('a').evaluation).toEqual(window.stateOf('a').evaluation);
});
