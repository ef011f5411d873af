import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  cpSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { logistic } from '@shared/models/logistic';
import { draftName } from '../../../electron/engine/disk/drafts';
import { writeWhole } from '../../../electron/engine/disk/write-whole';
import { readProject, writeProject } from '../../../electron/engine/project/project-file';
import { ignore } from '../support';
import { penguinsProject } from './penguins';
import { copyOf, open, PENGUINS, saved, temporaryFolder } from './support';

const project = await penguinsProject([logistic]);
const [{ model, result }] = project.results;
/** Several chunks long. */
const large = {
  ...project,
  results: [
    {
      model,
      result: {
        ...result,
        fit: { ...result.fit, parameters: { ...result.fit.parameters, weights: new Float64Array(600_000) } },
      },
    },
  ],
};

/** Tries to save over an earlier project, and checks that it is left whole and alone. */
async function failure(path, given, source = PENGUINS, progress = ignore) {
  const before = readFileSync(path);
  const error = await writeProject(path, given, source, progress).catch((thrown) => thrown);
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(readdirSync(dirname(path))).toEqual(['work.sepal']);
  return error;
}

function throwingAt(call, error) {
  let calls = 0;
  return () => {
    if (calls++ === call) throw error;
  };
}

/** A project on a disk of 1 MB of its own. Mounting one takes root on Linux, so elsewhere the test is skipped. */
async function onSmallDisk(skip) {
  const folder = temporaryFolder();
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=1m', 'tmpfs', folder]).status !== 0) skip();
  onTestFinished(() => void spawnSync('umount', [folder]));
  const path = join(folder, 'work.sepal');
  await writeProject(path, project, PENGUINS, ignore);
  return path;
}

describe('a save that fails leaves the earlier file whole', () => {
  it('when it is cancelled at any point', async () => {
    const path = await saved(large);
    let calls = 0;
    await writeProject(path, large, PENGUINS, () => calls++);
    const cancelled = new Error('Cancelled');
    for (let call = 0; call < calls; call++)
      expect(await failure(path, large, PENGUINS, throwingAt(call, cancelled))).toBe(cancelled);
  });

  it('when the source has changed or gone', async () => {
    const [path, source] = [await saved(project), copyOf(PENGUINS, 'penguins.csv')];
    appendFileSync(source, '\n');
    expect(await failure(path, project, source)).toMatchObject({ code: 'source-changed' });
    rmSync(source);
    expect(await failure(path, project, source)).toMatchObject({ code: 'file-not-found' });
  });

  it('when the project would not open again', async () => {
    const orphaned = { ...project, work: { ...project.work, models: [] } };
    expect(await failure(await saved(project), orphaned)).toMatchObject({ code: 'cannot-save' });
  });

  it('when the disk is full', async ({ skip }) => {
    const problem = await failure(await onSmallDisk(skip), large);
    expect(problem).toMatchObject({ code: 'cannot-write', message: expect.stringContaining('disk is full') });
  });

  it('when the disk fills in the middle of a single piece', async ({ skip }) => {
    const path = await onSmallDisk(skip);
    await expect(writeWhole(path, new Uint8Array(2_000_000))).rejects.toThrow('disk is full');
    expect(await open(path)).toStrictEqual(project);
  });

  it('when the folder is read-only', async ({ skip }) => {
    const path = await onSmallDisk(skip);
    spawnSync('mount', ['-o', 'remount,ro', dirname(path)]);
    const problem = await failure(path, project);
    expect(problem).toMatchObject({ code: 'cannot-write', message: expect.stringContaining('read-only') });
  });

  it('when Sepal is killed, and a save an hour later clears what was left', async () => {
    const [path, frozen] = [await saved(project), temporaryFolder()];
    // A copy of the folder in the middle of a save is what a kill would leave.
    await writeProject(path, large, PENGUINS, () => cpSync(dirname(path), frozen, { recursive: true }));
    const survivor = join(frozen, 'work.sepal');
    expect(readdirSync(frozen)).toHaveLength(2);
    expect(await open(survivor)).toStrictEqual(project);
    const leftAfter = async (minutes) => {
      const then = Date.now() / 1000 - 60 * minutes;
      for (const name of readdirSync(frozen)) utimesSync(join(frozen, name), then, then);
      await writeProject(survivor, project, PENGUINS, ignore);
      return readdirSync(frozen);
    };
    expect(await leftAfter(30), 'it may be another save at work').toHaveLength(2);
    expect(await leftAfter(61)).toEqual(['work.sepal']);
  });
});

it.skipIf(process.platform === 'win32')('keeps the permissions of the file that it replaces', async () => {
  const path = await saved(project);
  chmodSync(path, 0o666);
  await writeProject(path, project, PENGUINS, ignore);
  expect(statSync(path).mode & 0o777).toBe(0o666);
});

it('clears at once the draft of a process that has ended, but not one from another computer', async () => {
  const path = await saved(project);
  const ended = draftName().replace(`-${process.pid}-`, `-${spawnSync(process.execPath, ['-v']).pid}-`);
  const elsewhere = ended.replace(/-\w+-/, '-00000000-');
  for (const name of [ended, elsewhere]) writeFileSync(join(dirname(path), name), '');
  await writeProject(path, project, PENGUINS, ignore);
  expect(readdirSync(dirname(path)).sort()).toEqual([elsewhere, 'work.sepal']);
});

it('does not create a folder that is missing', async () => {
  const saving = writeProject(join(temporaryFolder(), 'absent', 'a.sepal'), project, PENGUINS, ignore);
  await expect(saving).rejects.toThrow('folder does not exist');
});

it('leaves no copy of the source when opening is cancelled at any point', async () => {
  const [path, folder] = [await saved(large), temporaryFolder()];
  let calls = 0;
  await readProject(path, null, () => calls++);
  const cancelled = new Error('Cancelled');
  for (let call = 0; call < calls; call++) {
    await expect(readProject(path, join(folder, 'copy'), throwingAt(call, cancelled))).rejects.toBe(
      cancelled,
    );
    expect(readdirSync(folder)).toEqual([]);
  }
});
