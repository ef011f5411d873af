import { appendFileSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { unwrap } from '@shared/core/problem';
import { isCancelled } from '../../../electron/engine/threads/cancellation';
import { IRIS, model, onIris, sourceOf, until } from './support';

test('a query and its arguments are checked', async () => {
  const { engine } = await onIris();
  await expect(engine.ask('constructor', {})).rejects.toThrow('The name of a query is malformed');
  await expect(engine.ask('distribution', { feature: 3 })).rejects.toThrow('is malformed at feature');
});

test('an answer is null without the result or the task that it depends on', async () => {
  const { window } = await onIris(model('a', 'lda'));
  expect(await window.ask('result', { model: 'gone' })).toBeNull();
  window.editTask({ features: [] });
  expect([await window.ask('overview'), await window.ask('result', { model: 'a' })]).toEqual([null, null]);
});

test('an answer names the keys by which the window knows when to ask again', async () => {
  const { engine, window } = await onIris(model('a', 'logistic'), model('twin', 'logistic'));
  const asked = { overview: {}, result: { model: 'a' }, comparison: {}, report: {} };
  async function outdatedBy(edit) {
    const answers = await Promise.all(Object.entries(asked).map((question) => engine.ask(...question)));
    edit();
    await window.settled();
    const isGone = (key) => !window.status.keys.includes(key);
    return answers.map(({ needs, follows }) =>
      needs.some(isGone) ? 'untrue' : follows.some(isGone) ? 'older' : '',
    );
  }
  const [a, twin] = window.work.models;
  const title = () => window.edit({ report: { ...window.work.report, title: 'Typed' } });
  expect(await outdatedBy(title)).toEqual(['', '', '', '']);
  expect(await outdatedBy(() => window.editTask({ threshold: 0.9 }))).toEqual(['', '', 'older', 'older']);
  const added = () => window.edit({ models: [a, twin, model('b', 'lda')] });
  expect(await outdatedBy(added)).toEqual(['', '', 'older', 'older']);
  const retuned = () => window.edit({ models: [{ ...a, settings: { l2: 5 } }, twin] });
  expect(await outdatedBy(retuned)).toEqual(['', 'untrue', 'untrue', 'untrue']);
  expect(await outdatedBy(() => window.editTask({ seed: 2 }))).toEqual(Array(4).fill('untrue'));
});

test('a new cut-off cancels an animation but not the comparison, which a lost result does', async () => {
  const { window, pool } = await onIris(model('a', 'lda'), model('b', 'majority'));
  const releases = [pool.hold('animation'), pool.hold('ranks')];
  const features = window.work.task.features.slice(0, 2);
  const answers = [
    window.ask('animation', { model: 'a', features, mode: 'follow' }),
    window.ask('comparison'),
  ];
  const cancelled = () => ['animation', 'ranks'].map((name) => isCancelled(pool.named(name)[0].flag));
  await until(() => expect(cancelled()).toEqual([false, false]));
  window.editTask({ cutoff: 0.3 });
  expect(cancelled()).toEqual([true, false]);
  window.edit({ models: window.work.models.slice(0, 1) });
  expect(cancelled()).toEqual([true, true]);
  for (const release of releases) release();
  expect((await Promise.allSettled(answers)).map(({ reason }) => reason.code)).toEqual([
    'cancelled',
    'cancelled',
  ]);
});

test('a new cut-off cancels the confusion ranges of the one before', async () => {
  const { session, window, pool } = await onIris(model('a', 'lda'));
  session.held.snapshot.results[0].result.parts.posterior = {};
  pool.hold('confusionRanges');
  for (const cutoff of [0.5, 0.5, 0.3]) {
    window.editTask({ cutoff });
    void window.ask('confusionRanges', { model: 'a' });
    await new Promise(setImmediate);
  }
  expect(pool.named('confusionRanges').map(({ flag }) => isCancelled(flag))).toEqual([true, false]);
});

test('screens and the report share one comparison, until what it depends on changes', async () => {
  const { window, pool } = await onIris(model('a', 'ascent'));
  await window.ask('comparison');
  await window.ask('report');
  await window.ask('hardRows', { which: 'allWrong', start: 0 });
  await window.ask('hardRows', { which: 'disagreed', start: 10 });
  expect([pool.named('ranks').length, pool.named('hardRowPlaces').length]).toEqual([1, 1]);

  window.edit({ models: [{ ...window.work.models[0], name: 'B' }] });
  expect((await window.ask('comparison')).view.ranked[0].name).toBe('B');
  window.editTask({ threshold: 0.99 });
  expect((await window.ask('comparison')).view.ranked[0].evaluation.metrics.coverage).toBeLessThan(1);
  await window.ask('hardRows', { which: 'allWrong', start: 0 });
  expect(pool.named('hardRowPlaces')).toHaveLength(2);
});

test('a report computes only the frames that it prints, from early iterations to the last', async () => {
  const { session, window, pool } = await onIris(model('a', 'ascent'));
  expect((await window.ask('report')).models[0].keyFrames).toBeNull();
  window.edit({ report: { ...window.work.report, sections: ['diagnostics'] } });
  const iterations = (await window.ask('report')).models[0].keyFrames.animation.frames.map(
    ({ iteration }) => iteration,
  );
  expect(iterations).toHaveLength(4);
  expect([iterations[0], iterations[3]]).toEqual([
    2,
    session.held.snapshot.results[0].result.parts.history.iterations.at(-1),
  ]);
  await window.ask('report');
  expect(pool.named('keyFrames').map(({ input }) => [...input.result.history.iterations])).toEqual([
    iterations,
  ]);
});

describe('predicting', () => {
  const predict = (window, source) =>
    window.ask('listSummary', { model: 'a', rows: { source, reading: {} } });

  test('a file is predicted with the features of the revision that asked', async () => {
    const { window, pool } = await onIris(model('a', 'ascent'));
    const predicted = predict(window, sourceOf(IRIS));
    window.editTask({ features: ['petal_width'] });
    await expect(predicted).rejects.toMatchObject({ code: 'cancelled' });
    expect(pool.named('predict')[0].input.predictor.inputs).toHaveLength(4);
  });

  test('a file is read once for all its pages, and again after a Cancel or when it is chosen anew', async () => {
    const { engine, window, pool, folder } = await onIris(model('a', 'lda'));
    const path = join(folder, 'new.csv');
    copyFileSync(IRIS, path);
    const [source, release] = [sourceOf(path), pool.hold('predict')];
    const cancelled = predict(window, source);
    await until(() => expect(pool.named('predict')).toHaveLength(1));
    engine.cancelFileWork();
    release();
    expect((await cancelled).problem.code).toBe('cancelled');

    for (let time = 0; time < 2; time++) expect(unwrap(await predict(window, source)).total).toBe(150);
    expect(pool.named('predict')).toHaveLength(2);
    appendFileSync(path, '5,3,1,0.2,setosa\n');
    expect(unwrap(await predict(window, source)).total).toBe(150);
    expect(unwrap(await predict(window, sourceOf(path))).total).toBe(151);
  });

  test('the best model predicts until the user chooses, and the choice then outlasts a refit', async () => {
    const { window, pool } = await onIris(
      model('guess', 'majority'),
      model('a', 'logistic'),
      model('b', 'lda'),
    );
    const predicting = async () => (await window.ask('predictingModel')).id;
    expect(await predicting()).toBe((await window.ask('comparison')).view.ranked[0].id);

    const [guess, a, b] = window.work.models;
    pool.hold('split');
    window.edit({ predictor: 'a', models: [guess, { ...a, settings: { l2: 5 } }, b] });
    expect([window.stateOf('a').is, await predicting()]).toEqual(['fitting', 'a']);
    expect(await window.ask('rowPrediction', { model: 'a', cells: [] })).toBeNull();
    window.edit({ models: [guess, b] });
    expect(await predicting()).toBe('b');
  });

  test('training scores choose no model among several', async () => {
    const { window } = await onIris(model('a', 'logistic'), model('b', 'lda'));
    window.editTask({ validation: { plan: 'none' } });
    await window.settled();
    expect(await window.ask('predictingModel')).toEqual({ id: null });
    window.edit({ models: window.work.models.slice(1) });
    expect(await window.ask('predictingModel')).toEqual({ id: 'b' });
  });
});
