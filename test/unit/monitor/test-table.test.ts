import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unwrap } from '@shared/core/problem';
import { explainRows } from '@shared/explain/contributions/rows';
import { createRandom } from '@shared/numerics/random/random';
import { explainable, listOf } from '@shared/queries/lists';
import { model, scratchFolder, sourceOf, startEngine } from '../engine/support';
import { sigmoid } from '../explain/simulated-scores';
import { codesOf, expectNear, ignore, times, warningOf } from '../support';

function draw(rows, seed, shift = 0) {
  const random = createRandom([seed]);
  return times(rows, (row) => {
    const x = random.normal();
    return {
      x: x.toFixed(6),
      shop: row % 4 ? 'north' : 'south',
      n: 1 + (row % 2),
      y: Number(random.uniform() < sigmoid(2 * x - 1 + shift)),
    };
  });
}

function fileOf(rows, name = 'new.csv') {
  const path = join(scratchFolder(), name);
  writeFileSync(path, [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n'));
  return { path, file: { source: sourceOf(path), reading: {} } };
}

const TRAINING = draw(600, 1);

async function fitted(task = {}, steps = [], training = TRAINING) {
  const started = startEngine();
  const { engine, window } = started;
  await window.open(fileOf(training, 'old.csv').path, [model('a', 'logistic'), model('b', 'tree')]);
  for (const step of steps) unwrap(await engine.changeTable({ do: 'add-step', step }));
  window.editTask({ target: 'y', classes: ['0', '1'], positive: '1', features: ['x'], ...task });
  await window.settled();
  const score = (rows, id = 'a') => window.ask('fileScores', { model: id, rows: fileOf(rows).file });
  return { ...started, score };
}

test('classes match in any spelling, and unseen classes, blanks and training rows are counted', async () => {
  const { score } = await fitted();
  const rows = [...draw(200, 2), ...TRAINING.slice(0, 20)];
  const spelled = rows.map((row) => ({ ...row, y: row.y ? 'Yes' : 'NO' }));
  const { view } = unwrap(await score([...spelled, { ...rows[0], y: 'maybe' }, { ...rows[1], y: '' }]));
  expect(view.evaluation).toEqual(unwrap(await score(rows)).view.evaluation);
  expect(warningOf(view, 'unseen-class').message).toContain('“maybe”');
  expect(warningOf(view, 'shared-rows').message).toContain('20 of the 220 rows');
  expect(codesOf(view)).toContain('target-missing');
  expect(unwrap(await score(TRAINING)).view.hasSeen).toBe(true);
  expect((await score(rows.map(({ x }) => ({ x })))).problem.code).toBe('no-outcome');
});

test('the target’s steps, filters and counts apply, and a column that they lack is named', async () => {
  const steps = [
    { do: 'filter', column: 'shop', test: 'is not', value: 'south' },
    { do: 'formula', name: 'paid', formula: 'IF(y = 1, "late", "prompt")' },
  ];
  const task = {
    target: 'paid',
    classes: ['late', 'prompt'],
    positive: 'late',
    weights: { column: 'n', as: 'counts' },
  };
  const { score } = await fitted(task, steps);
  const rows = draw(100, 3);
  const kept = rows.filter(({ shop }) => shop === 'north');
  for (const given of [rows, kept]) {
    const [late] = unwrap(await score(given)).view.evaluation.metrics.classes;
    expect(late.rows).toBe(kept.reduce((total, { n, y }) => total + n * y, 0));
  }
  const { view } = unwrap(await score(rows.map(({ x, y }) => ({ x, y }))));
  expect(codesOf(view)).toEqual(expect.arrayContaining(['filter-skipped', 'weights-absent']));
});

test('a test table changes no fit, cut-off or recommendation, and a project keeps it', async () => {
  const { engine, window, pool } = await fitted({ cutoffRule: { by: 'costs', miss: 5, alarm: 1 } });
  const state = async () => [
    window.status.models,
    window.status.results,
    await window.ask('comparison'),
    pool.named('split').length,
  ];
  const before = await state();
  const { path, file } = fileOf(draw(200, 4).map((row) => ({ ...row, y: 1 - row.y })));
  window.edit({ test: file });
  await window.settled();
  const scores = await window.ask('testScores');
  expect(scores.map(({ view }) => view.value.verdict)).toEqual(['worse', 'worse']);
  expect(await state()).toEqual(before);

  rmSync(path);
  const project = join(scratchFolder(), 'a.sepal');
  unwrap(await engine.save(sourceOf(project)));
  const again = startEngine().window;
  await again.open(project);
  expect(await again.ask('testScores')).toEqual(scores);
});

test('a recalibrated model holds on later rows, explains itself, knows its rows, and is saved', async () => {
  const { engine, session, window, score } = await fitted();
  const [june, july] = [draw(800, 5, 1.2), draw(800, 6, 1.2)];
  const { recalibration } = unwrap(await score(june));
  expectNear(recalibration.shifts[1], 1.2, 0.35);
  window.edit({ models: [...window.work.models, model('r', 'logistic', { recalibration })] });
  await window.settled();
  const later = unwrap(await score(july, 'r')).view;
  expect([later.verdict, later.hasSeen]).toEqual(['held', false]);
  for (const seen of [june, june.slice(0, 100).reverse()])
    expect(unwrap(await score(seen, 'r')).view.hasSeen).toBe(true);
  expect(await window.ask('bestModel')).not.toBe('r');

  const { context } = session.held;
  const list = await listOf(context, context.results[2], fileOf(july).file);
  const [{ base, values }] = explainRows(
    await explainable(context, context.results[2], list, Int32Array.of(0)),
    ignore,
  );
  expectNear(sigmoid(base + values[0]), list.predictions.probabilities[1], 1e-9);

  const project = join(scratchFolder(), 'a.sepal');
  unwrap(await engine.save(sourceOf(project)));
  const again = startEngine().window;
  await again.open(project);
  await again.settled();
  expect(again.status.models).toEqual(window.status.models);

  window.editTask({ features: ['x', 'shop'] });
  await window.settled();
  expect(window.stateOf('r').problem.code).toBe('stale-recalibration');
});

test('a recalibrated blend stops when its members change, but not when one is renamed', async () => {
  const { window, score } = await fitted();
  const [a, b] = window.work.models;
  const stateWith = async (...models) => {
    window.edit({ models });
    await window.settled();
    return window.stateOf(models.at(-1).id);
  };
  await stateWith(a, b, model('m', 'blend'));
  const { recalibration } = unwrap(await score(draw(800, 5, 1.2), 'm'));
  const blend = model('r', 'blend', { recalibration });
  expect((await stateWith(a, { ...b, name: 'mine' }, blend)).is).toBe('done');
  expect((await stateWith(a, model('b', 'lda'), blend)).problem.code).toBe('stale-recalibration');
});

test('gaps in rows without an outcome are no drift, whether or not the new file has outcomes', async () => {
  const gappy = (rows) => rows.map((row, at) => (at % 5 ? row : { ...row, x: '', y: '' }));
  const { window } = await fitted({}, [], gappy(TRAINING));
  const rows = gappy(draw(500, 7));
  const hasMoved = async (given) =>
    (await window.ask('drift', { model: 'a', rows: fileOf(given).file })).view.matters;
  expect(await hasMoved(rows)).toBe(false);
  expect(await hasMoved(rows.map(({ x, shop }) => ({ x, shop })))).toBe(false);
  expect(await hasMoved(rows.map((row, at) => (at % 5 === 1 ? { ...row, x: '' } : row)))).toBe(true);
});

test('the verdict says what the cut-off found, beside what was promised', async () => {
  const { window, score } = await fitted();
  const { sentence, evaluation } = unwrap(await score(draw(300, 8))).view;
  const [found, promised] = [evaluation, window.stateOf('a').evaluation].map(({ metrics }) =>
    Math.round(100 * metrics.sensitivity),
  );
  expect(sentence).toContain(`finds ${found}% of “y”, against ${promised}% on held-out rows`);
});
