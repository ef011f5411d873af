import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Problem, unwrap } from '@shared/core/problem';
import { IRIS, model, onIris, scratchFolder, sourceOf, startEngine, until } from './support';

async function predicting(prepare = () => {}) {
  const started = await onIris(model('a', 'lda'), model('b', 'ascent'));
  prepare(started.folder);
  const [path, out] = ['new.csv', 'out.csv'].map((name) => join(scratchFolder(), name));
  copyFileSync(IRIS, path);
  const rows = { source: sourceOf(path), reading: {} };
  unwrap(await started.window.ask('listSummary', { model: 'a', rows }));
  const exported = (engine = started.engine) =>
    engine.exportTable({ what: 'predictions', model: 'a', rows }, sourceOf(out));
  return { ...started, path, out, exported };
}

describe('an export of predictions', () => {
  test.each([
    ['changed', (path) => writeFileSync(path, readFileSync(IRIS, 'utf8').replaceAll('1.4', '6.4'))],
    ['gone', rmSync],
  ])('is the same after its file has %s, and after the engine has died', async (_, spoil) => {
    const { window, folder, path, out, exported } = await predicting();
    unwrap(await exported());
    const before = readFileSync(out, 'utf8');
    expect(before).toMatch(/,model\r\n.*,a\r\n/);
    spoil(path);
    unwrap(await exported());
    expect(readFileSync(out, 'utf8')).toBe(before);

    const next = startEngine(folder);
    await next.window.recover(window.work);
    await next.window.settled();
    unwrap(await exported(next.engine));
    expect(readFileSync(out, 'utf8')).toBe(before);
  });

  test('is refused while its model is being fitted', async () => {
    const { window, pool, out, exported } = await predicting();
    pool.hold('split');
    window.editTask({ features: ['petal_width'] });
    expect([(await exported()).problem.code, existsSync(out)]).toEqual(['outdated', false]);
  });

  test('is refused where no copy could be kept and the file has changed', async () => {
    const { window, path, exported } = await predicting((folder) =>
      writeFileSync(join(folder, 'new-rows'), ''),
    );
    expect(window.failures.map(({ risk }) => risk)).toEqual(['file']);
    writeFileSync(path, readFileSync(IRIS, 'utf8').replaceAll('1.4', '6.4'));
    expect((await exported()).problem.code).toBe('file-changed');
  });

  test('keeps a copy of the latest file alone', async () => {
    const { window, folder } = await predicting();
    const source = sourceOf(IRIS);
    await window.ask('listSummary', { model: 'a', rows: { source, reading: {} } });
    expect(readdirSync(join(folder, 'new-rows'))).toEqual([source.id]);
  });
});

test('a save replaces the project that was opened, whatever its date, and no other unasked', async () => {
  const theirs = await onIris(model('a', 'lda'));
  const path = join(scratchFolder(), 'shared.sepal');
  const file = sourceOf(path);
  const first = unwrap(await theirs.engine.save(file));
  const { engine, window } = startEngine();
  const { stamp } = await window.open(path);
  expect(stamp).toBe(first.stamp);

  utimesSync(path, 1, 1);
  theirs.window.edit({ models: [model('a', 'lda', { name: 'z' })] });
  unwrap(await theirs.engine.save(file, stamp));
  const bytes = readFileSync(path);
  expect((await engine.save(file, stamp)).problem.code).toBe('changed-on-disk');
  expect(readFileSync(path).equals(bytes)).toBe(true);

  const mine = unwrap(await engine.save(file));
  rmSync(path);
  unwrap(await engine.save(file, mine.stamp));
  expect(existsSync(path)).toBe(true);
});

describe('a recovery folder that cannot be written', () => {
  test('is reported, and a table opens and is saved all the same, though a project cannot be opened', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'sources'), '');
    const { engine, window } = startEngine(folder);
    await window.open(IRIS);
    expect(window.failures.map(({ risk }) => risk)).toEqual(['file']);
    const path = join(folder, 'mine.sepal');
    unwrap(await engine.save(sourceOf(path)));
    await expect(window.open(path)).rejects.toThrow(
      /^“mine.sepal” could not be opened, since .* recovery folder/,
    );
  });

  test('is reported with its cause when a result is kept', async () => {
    const { session, window, pool, keepResults } = await onIris(model('a', 'lda'));
    keepResults.mockRestore();
    const release = pool.hold('writeResult');
    session.sendStatus();
    await until(() => expect(pool.named('writeResult')).toHaveLength(1));
    release(new Problem('cannot-write', '“0a1b” could not be saved: the disk is full.'));
    await until(() => expect(window.failures).toEqual([{ risk: 'results', cause: 'the disk is full' }]));
  });

  test('is not blamed for a file that is missing', async () => {
    const { window, folder } = startEngine();
    await expect(window.open(join(folder, 'none.csv'))).rejects.toThrow('none.csv');
    expect(window.failures).toEqual([]);
  });
});
