import { randomUUID } from 'node:crypto';
import { chmodSync, copyFileSync, existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { unwrap } from '@shared/core/problem';
import { startWork } from '@shared/core/work/work';
import { root } from '../../../build/paths.js';
import { engineApi } from '../../../electron/engine/api';
import { JOBS } from '../../../electron/engine/jobs';
import { Pool } from '../../../electron/engine/pool';
import { SessionFolder } from '../../../electron/engine/session-folder';
import { Workspace } from '../../../electron/engine/workspace';

const IRIS = join(root, 'examples', 'iris.csv');
const host = { poll() {}, progress() {}, now: () => 0 };

/** An engine on Iris, whose jobs run on this thread. */
async function started(overlay = []) {
  const directory = mkdtempSync(join(tmpdir(), 'sepal-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const run = vi.fn(async (name, input) => JOBS[name](input, host));
  const pool = { run, runAll: Pool.prototype.runAll, size: 1, warmUp() {} };
  const folder = Object.assign(new SessionFolder(directory, pool), { keepResults() {} });
  const events = { status() {}, fileProgress() {} };
  const space = new Workspace({ quick: pool, slow: pool, side: pool }, folder, async () => IRIS, events);
  const engine = engineApi(space);
  const recipe = { source: { id: randomUUID(), name: 'iris.csv' }, reading: {}, steps: [] };
  const { task } = unwrap(await engine.openTable(recipe, null));
  const work = startWork(recipe, task, [{ id: 'a', name: 'A', kind: 'ascent', settings: {}, overlay }]);
  const jobs = (wanted) => run.mock.calls.filter(([name]) => name === wanted).map(([, input]) => input);
  async function sync(next) {
    engine.sync(next, 1);
    await vi.waitFor(() => expect(space.fitted('a')).not.toBeNull(), 30_000);
  }
  return { engine, space, folder, directory, work, jobs, sync };
}

test('an overlay that an engine died in waits for a click, whatever else is edited', async () => {
  const { engine, space, work, jobs, sync } = await started([0.01]);
  const overlaid = () => jobs('split').filter(({ settings }) => settings.stepSize === 0.01);
  engine.blame([], [space.planOf(work).models[0].overlays[0].key]);
  await sync(work);
  await sync({ ...work, rankBy: 'accuracy' });
  expect(overlaid()).toHaveLength(0);
  engine.fit('a');
  expect(overlaid()).toHaveLength(1);
  expect(space.fits.overlaying(space.find('a'))).toHaveLength(1);
});

test('screens and the report share one comparison, until what it depends on changes', async () => {
  const { engine, work, jobs, sync } = await started();
  await sync(work);
  await engine.comparison();
  await engine.reportSnapshot();
  await engine.hardRows('allWrong', 0);
  await engine.hardRows('disagreed', 10);
  expect([jobs('compare').length, jobs('hardRows').length]).toEqual([1, 1]);

  await sync({ ...work, models: [{ ...work.models[0], name: 'B' }] });
  expect((await engine.comparison()).ranked[0].name).toBe('B');
  await sync({ ...work, task: { ...work.task, threshold: 0.99 } });
  expect((await engine.comparison()).ranked[0].evaluation.metrics.coverage).toBeLessThan(1);
  await engine.hardRows('allWrong', 0);
  expect(jobs('hardRows')).toHaveLength(2);
});

test('a report computes only the frames that it prints, from early steps to the last', async () => {
  const { engine, space, work, jobs, sync } = await started();
  await sync(work);
  const steps = (await engine.reportSnapshot()).models[0].keyFrames.animation.frames.map(
    ({ iteration }) => iteration,
  );
  expect(steps).toHaveLength(4);
  expect([steps[0], steps[3]]).toEqual([2, space.fitted('a').result.parts.history.iterations.at(-1)]);
  await engine.reportSnapshot();
  expect(jobs('animation').map(({ result }) => [...result.history.iterations])).toEqual([steps]);
});

test('a file is predicted with the features of the revision that asked', async () => {
  const { engine, work, jobs, sync } = await started();
  await sync(work);
  const predicted = engine.predictFile('a', { source: work.source, reading: {} }, 0);
  engine.sync({ ...work, task: { ...work.task, features: ['petal_width'] } }, 2);
  expect(unwrap(await predicted).total).toBe(150);
  expect(jobs('predict')[0].predictor.inputs).toHaveLength(4);
});

test('the files of a source are spared while it is being opened', async () => {
  const { folder, directory, work } = await started();
  const isThere = () => existsSync(join(directory, 'sources', 'opening'));
  await folder.whileOpening('opening', async () => {
    await folder.draftOf('opening');
    await folder.forgetSourcesBut([work.source]);
  });
  expect(isThere()).toBe(true);
  await folder.forgetSourcesBut([work.source]);
  expect(isThere()).toBe(false);
});

test('a read-only source with a long name has a copy, which is not read-only', async () => {
  const { folder, directory } = await started();
  const [original, source] = [join(directory, 'locked.csv'), { id: 'long', name: `${'表'.repeat(120)}.csv` }];
  copyFileSync(IRIS, original);
  chmodSync(original, 0o444);
  expect(await folder.keep(source, async () => original)).toBe(folder.copyOf(source));
  expect(statSync(folder.copyOf(source)).mode & 0o200).toBe(0o200);
});
