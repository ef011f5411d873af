import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unwrap } from '@shared/core/problem';
import { root } from '../../../build/paths.js';
import { sourceOf, startEngine, until } from './support';

/** Sepal 0.1.0 fitted every model in this project. */
async function opened(path = join(root, 'test', 'fixtures', 'format-1.sepal')) {
  const started = startEngine();
  const { window } = started;
  await window.open(path);
  await window.settled();
  const { id } = window.work.models.find(({ kind }) => kind === 'forest');
  const predicted = async () => (await window.ask('rowPrediction', { model: id, cells: [] })).probabilities;
  return { ...started, id, predicted };
}

test('an earlier result is marked, and is not refitted by itself, not even after an edit is undone', async () => {
  const { engine, window, pool, id } = await opened();
  engine.fitAll(1e9);
  await window.settled();
  expect(pool.named('split').filter(({ input }) => input.kind === 'forest')).toEqual([]);
  const all = window.work.models.map(() => true);
  expect((await window.ask('comparison')).view.ranked.map(({ earlier }) => earlier)).toEqual(all);
  expect((await window.ask('report')).models.map(({ earlier }) => earlier)).toEqual(all);

  const { task } = window.work;
  pool.hold('split');
  window.editTask({ seed: task.seed + 1 });
  window.edit({ task });
  expect(window.stateOf(id)).toMatchObject({ is: 'done', earlier: true });
});

test('it outlasts a refit that is cancelled or fails, and is saved as it is meanwhile', async () => {
  const { engine, window, pool, folder, id, predicted } = await opened();
  const before = await predicted();
  const fail = pool.hold('split');
  engine.fit(id);
  expect(window.stateOf(id).is).toBe('fitting');
  unwrap(await engine.save(sourceOf(join(folder, 'again.sepal'))));
  engine.cancel(id);
  expect(window.stateOf(id)).toMatchObject({ is: 'done', earlier: true, problem: undefined });

  engine.fit(id);
  fail(new Error('Out of memory'));
  await window.settled();
  expect(window.stateOf(id)).toMatchObject({ is: 'done', earlier: true, problem: { code: 'internal' } });
  expect(await predicted()).toEqual(before);

  const again = await opened(join(folder, 'again.sepal'));
  expect([again.window.stateOf(id).earlier, await again.predicted()]).toEqual([true, before]);
});

test('it outlasts the engine', async () => {
  const { window, folder, keepResults, id } = await opened();
  keepResults.mockRestore();
  window.edit({});
  await until(() =>
    expect(readdirSync(join(folder, 'results')).sort()).toEqual(window.status.results.toSorted()),
  );
  const next = startEngine(folder);
  await next.window.recover(window.work);
  expect(next.window.stateOf(id)).toMatchObject({ is: 'done', earlier: true });
});

test('fitting it again replaces it, with all that was worked out from it', async () => {
  const { engine, window, pool, id } = await opened();
  const keys = window.status.results;
  await window.ask('importance', { model: id });
  engine.fit(id);
  await window.settled();
  expect(window.stateOf(id)).toMatchObject({ is: 'done', earlier: false });
  expect(window.status.results.filter((key) => !keys.includes(key))).toHaveLength(1);
  await window.ask('importance', { model: id });
  expect(pool.named('importance')).toHaveLength(2);
});
