import { chmodSync, copyFileSync, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { clearJournal } from '../../../electron/engine/session/journal';
import { IRIS, model, onIris, startEngine, until } from './support';

/** An engine that stands still in the middle of fitting this model, as a dead one does. */
async function diedFitting(next) {
  const { window, pool, folder } = await onIris(model('a', 'ascent'), model('b', 'lda'));
  pool.hold('split');
  window.edit({ models: [next, window.work.models[1]] });
  return { work: window.work, folder };
}

async function recovered({ work, folder }) {
  const started = startEngine(folder);
  const { interrupted } = await started.window.recover(work);
  await started.window.settled();
  return { ...started, interrupted };
}

describe('the fit that an engine died in', () => {
  const longer = model('a', 'ascent', { settings: { iterations: 77 } });

  test('is named once, and waits for a click through any number of engines', async () => {
    const dead = await diedFitting(longer);
    expect((await recovered(dead)).interrupted).toEqual(['a']);
    const { engine, window, interrupted } = await recovered(dead);
    expect([interrupted, window.stateOf('a').problem.code, window.stateOf('b').is]).toEqual([
      [],
      'engine-died',
      'done',
    ]);

    engine.fit('a');
    await window.settled();
    expect(window.stateOf('a').is).toBe('done');
    expect((await recovered(dead)).window.stateOf('a').is).toBe('done');
  });

  test('is not blamed after the app has been launched again', async () => {
    const dead = await diedFitting(longer);
    clearJournal(dead.folder);
    const { window, interrupted } = await recovered(dead);
    expect([interrupted, window.stateOf('a').is]).toEqual([[], 'done']);
  });

  test('waits for a click if it was an overlay, whatever else is edited', async () => {
    const { engine, window, pool, interrupted } = await recovered(
      await diedFitting(model('a', 'ascent', { overlay: [0.01] })),
    );
    const overlaid = () => pool.named('split').filter(({ input }) => input.settings.stepSize === 0.01);
    window.edit({ rankBy: 'accuracy' });
    expect([interrupted, overlaid().length]).toEqual([['a'], 0]);
    engine.fit('a');
    expect(overlaid()).toHaveLength(1);
  });
});

test('a fit that was cancelled or outdated is not blamed', async () => {
  const { engine, window, pool, folder } = await onIris(model('a', 'lda'), model('b', 'majority'));
  pool.hold('split');
  window.editTask({ seed: 2 });
  window.editTask({ seed: 3 });
  engine.cancel('a');
  expect((await recovered({ work: window.work, folder })).interrupted).toEqual(['b']);
});

test('the next engine takes up the results that were kept', async () => {
  const { window, folder, keepResults } = await onIris(model('a', 'lda'));
  keepResults.mockRestore();
  window.edit({});
  await until(() => expect(readdirSync(join(folder, 'results'))).toEqual(window.status.results));
  const next = await recovered({ work: window.work, folder });
  expect([next.window.stateOf('a').is, next.pool.named('split')]).toEqual(['done', []]);
});

test('a fit goes on through a crash of the page', async () => {
  const { window, pool } = await onIris();
  const release = pool.hold('split');
  window.edit({ models: [model('a', 'lda')] });
  const splits = pool.named('split').length;
  expect((await window.recover(window.work)).interrupted).toEqual([]);
  release();
  await window.settled();
  expect([window.stateOf('a').is, pool.named('split').length]).toEqual(['done', splits]);
});

test('the files of a source are spared while it is being opened', async () => {
  const { session, window, folder } = await onIris();
  const isThere = () => existsSync(join(folder, 'sources', 'opening'));
  await session.folder.whileUsing('opening', async () => {
    await session.folder.draftOf('opening');
    await session.folder.forgetSourcesBut([window.work.source]);
  });
  expect(isThere()).toBe(true);
  await session.folder.forgetSourcesBut([window.work.source]);
  expect(isThere()).toBe(false);
});

test('a read-only source with a long name has a copy, which is not read-only', async () => {
  const { session, folder } = startEngine();
  const [original, source] = [join(folder, 'locked.csv'), { id: 'long', name: `${'表'.repeat(120)}.csv` }];
  copyFileSync(IRIS, original);
  chmodSync(original, 0o444);
  expect(await session.folder.keep(source, async () => original)).toBe(session.folder.copyOf(source));
  expect(statSync(session.folder.copyOf(source)).mode & 0o200).toBe(0o200);
});
