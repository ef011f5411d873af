import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { unwrap } from '@shared/core/problem';
import { root } from '../../../build/paths.js';
import { scratchFolder, sourceOf, startEngine } from '../engine/support';

// Saved by 0.3.0, and never made again. Beside each is what that release showed.
const fixture = (name) => join(root, 'test', 'fixtures', name);

async function opened(path) {
  const started = startEngine();
  await started.window.open(path);
  await started.window.settled();
  return started;
}

/** A source gets a new id each time that it is opened. */
const withoutIds = (work) =>
  JSON.parse(JSON.stringify(work, (key, value) => (key === 'source' ? value.name : value)));

const near = (numbers) => numbers.map((number) => expect.closeTo(number, 10));

async function expectAsKept({ window, pool }, kept) {
  expect(withoutIds(window.work)).toMatchObject(kept.work);
  for (const [model, { logLoss, cutoff, rows }] of Object.entries(kept.models)) {
    const state = window.stateOf(model);
    expect([state.evaluation.metrics.logLoss, state.cutoff], model).toEqual(near([logLoss, cutoff]));
    for (const [at, cells] of kept.rows.entries())
      expect((await window.ask('rowPrediction', { model, cells })).probabilities, model).toEqual(
        near(rows[at]),
      );
  }
  expect(pool.named('split')).toEqual([]);
}

describe.each([
  ['format-2', 'with three more files, the new steps, terms, a budget and a recalibrated model'],
  ['format-2-ordered', 'with ordered classes, survey weights, groups and many levels'],
])('%s, %s,', (name) => {
  const kept = JSON.parse(readFileSync(fixture(`${name}.json`), 'utf8'));

  test('has its work, its scores and its predictions without a fit, also once it is saved again', async () => {
    const first = await opened(fixture(`${name}.sepal`));
    await expectAsKept(first, kept);
    const again = join(scratchFolder(), 'again.sepal');
    unwrap(await first.engine.save(sourceOf(again)));
    await expectAsKept(await opened(again), kept);
  });

  test('makes a report of every model, and of its test table', async () => {
    const { window } = await opened(fixture(`${name}.sepal`));
    const report = await window.ask('report');
    expect(report.models.map(({ model }) => model.id).sort()).toEqual(Object.keys(kept.models).sort());
    expect(report.test?.own.value.evaluation.metrics.rows).toBe(kept.testRows);
  });
});
