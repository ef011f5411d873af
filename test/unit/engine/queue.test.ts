import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { unwrap } from '@shared/core/problem';
import { root } from '../../../build/paths.js';
import { readProject } from '../../../electron/engine/project/project-file';
import { model, onIris, sourceOf, until } from './support';

const WINE = join(root, 'examples', 'wine.csv');
const FIRST = { models: [], paper: 'A4' };
const log = (column) => ({ do: 'log', column, plusOne: false });
const addLog = (column) => ({ do: 'add-step', step: log(column) });
const setKind = (kind) => ({ do: 'set-kind', column: 'sepal_width', kind });
const codeOf = async (outcome) => (await outcome).problem?.code ?? 'done';
const openWine = (engine) => engine.open({ source: sourceOf(WINE), reading: {} }, FIRST);

describe('changing the table', () => {
  test('changes follow one another, and an edit that is made meanwhile is carried over', async () => {
    const { engine, window, pool } = await onIris(model('a', 'lda'));
    const release = pool.hold('prepare');
    const changes = [engine.changeTable(addLog('petal_length')), engine.changeTable(addLog('sepal_length'))];
    window.editTask({ features: ['sepal_length', 'petal_length'], seed: 7 });
    expect((await window.ask('overview')).ranked).toEqual(['petal_length', 'sepal_length']);
    release();
    expect(await Promise.all(changes.map(codeOf))).toEqual(['done', 'done']);
    expect(window.work.steps).toEqual([log('petal_length'), log('sepal_length')]);
    expect(window.work.task).toMatchObject({ features: ['log(sepal_length)', 'log(petal_length)'], seed: 7 });
    await window.settled();
    expect(window.stateOf('a').is).toBe('done');
  });

  test('an edit that crosses the offer of the new table is carried over too', async () => {
    const { engine, window } = await onIris();
    window.onOffer = () => window.offers.length === 1 && window.editTask({ features: ['petal_length'] });
    unwrap(await engine.changeTable(addLog('petal_length')));
    expect(window.offers).toHaveLength(2);
    expect(window.work.task.features).toEqual(['log(petal_length)']);
  });

  test('a button that is pressed twice acts once, but a choice that is made again is made', async () => {
    const { engine, window } = await onIris();
    const all = (...changes) => Promise.all(changes.map((change) => engine.changeTable(change)));
    await all(addLog('petal_length'), addLog('petal_length'), addLog('sepal_length'), addLog('petal_width'));
    const remove = (index) => ({ do: 'remove-step', index, step: window.work.steps[index] });
    await all(remove(0), remove(0), remove(1));
    expect(window.work.steps).toEqual([log('petal_width')]);
    await all(setKind('text'), setKind('category'), setKind('text'));
    expect(window.work.reading.kinds).toEqual([{ column: 'sepal_width', kind: 'text' }]);
  });

  test.each([
    ['nothing', () => {}, 'undo', 1],
    ['the ranking', (window) => window.edit({ rankBy: 'auc' }), null, 1],
    ['the task', (window) => window.editTask({ seed: 3 }), null, 3],
  ])(
    'an undo restores its own task, unless that is edited meanwhile: %s',
    async (_, edit, direction, seed) => {
      const { engine, window } = await onIris();
      const before = window.work;
      unwrap(await engine.changeTable(addLog('petal_length')));
      window.editTask({ seed: 2 });
      const undone = engine.changeTable({ do: 'undo', work: before });
      edit(window);
      unwrap(await undone);
      expect([window.offers.at(-1).direction, window.work.steps]).toEqual([direction, []]);
      expect(window.work.task).toEqual({ ...before.task, seed });
    },
  );

  test('a change that fails or is cancelled leaves the table as it was, and the next goes on', async () => {
    const { engine, window, pool } = await onIris();
    const release = pool.hold('prepare');
    const changes = ['petal_length', 'no such column', 'petal_width'].map((name) =>
      engine.changeTable(addLog(name)),
    );
    engine.cancelFileWork();
    release();
    expect((await Promise.all(changes)).map(({ ok }) => ok)).toEqual([false, false, true]);
    expect(window.work.steps).toEqual([log('petal_width')]);
  });
});

describe('opening and saving', () => {
  test('a save waits for the change before it, and says which revision it holds', async () => {
    const { engine, window, pool, folder } = await onIris(model('a', 'lda'));
    const path = join(folder, 'saved.sepal');
    const release = pool.hold('writeProject');
    void engine.changeTable(addLog('petal_length'));
    const saved = engine.save(sourceOf(path));
    await until(() => expect(pool.named('writeProject')).toHaveLength(1));
    window.edit({ rankBy: 'auc' });
    release();
    expect(unwrap(await saved).revision).toBe(window.revision - 1);
    const { work } = await readProject(path, null, () => {});
    expect(work).toMatchObject({ steps: [log('petal_length')], rankBy: 'logLoss' });
  });

  test('a file that is opened waits for a save, and cancels an opening and a change', async () => {
    const { engine, pool, folder } = await onIris();
    const path = join(folder, 'saved.sepal');
    const release = pool.hold('writeProject');
    const calls = [
      engine.save(sourceOf(path)),
      engine.changeTable(setKind('text')),
      openWine(engine),
      openWine(engine),
    ];
    release();
    expect(await Promise.all(calls.map(codeOf))).toEqual(['done', 'cancelled', 'cancelled', 'done']);
    expect((await readProject(path, null, () => {})).table.rows).toBe(150);
  });

  test('what was sent about the file before never reaches the one that has replaced it', async () => {
    const { engine, session, window, folder } = await onIris();
    const path = join(folder, 'iris.sepal');
    const early = [openWine(engine), engine.save(sourceOf(path)), engine.changeTable(addLog('alcohol'))];
    expect(await Promise.all(early.map(codeOf))).toEqual(['done', 'cancelled', 'cancelled']);

    window.edit({ rankBy: 'auc' });
    const late = [engine.save(sourceOf(path)), engine.changeTable(addLog('alcohol'))];
    expect(await Promise.all(late.map(codeOf))).toEqual(['cancelled', 'cancelled']);
    await expect(window.ask('overview')).rejects.toMatchObject({ code: 'cancelled' });
    expect(existsSync(path)).toBe(false);
    expect(session.held.plan.work).toMatchObject({
      source: { name: 'wine.csv' },
      steps: [],
      rankBy: 'logLoss',
    });
  });

  test('an opening that is cancelled after its file was read replaces nothing', async () => {
    const { engine, session, pool } = await onIris();
    const run = pool.run.bind(pool);
    pool.run = (...job) => run(...job).finally(() => engine.cancelOpening());
    expect(await codeOf(openWine(engine))).toBe('cancelled');
    expect(session.shown.plan.work.source.name).toBe('iris.csv');
  });
});
