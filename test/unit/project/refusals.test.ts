import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Problem } from '@shared/core/problem';
import { logistic } from '@shared/models/logistic';
import { dataMembers } from '../../../electron/engine/project/container';
import { readProject } from '../../../electron/engine/project/project-file';
import { ignore } from '../support';
import { penguinsProject } from './penguins';
import { editJson, open, PENGUINS, repack, saved, temporaryFolder } from './support';

const project = await penguinsProject([logistic]);

function fileOf(bytes) {
  const path = join(temporaryFolder(), 'work.sepal');
  writeFileSync(path, bytes);
  return path;
}

/** Also checks that the message gives no folder away, and that no copy of the source is left. */
async function expectRefusal(path, code, words = '') {
  const folder = temporaryFolder();
  const problem = await readProject(path, join(folder, 'copy'), ignore).catch((error) => error);
  expect(problem).toBeInstanceOf(Problem);
  expect(problem).toMatchObject({ code, message: expect.stringContaining(words) });
  expect(problem.message).not.toContain(dirname(path));
  expect(readdirSync(folder)).toEqual([]);
}

const withManifest = async (change) => editJson(await saved(project), 'manifest.json', change);

async function withData(change) {
  const path = await saved(project);
  const { table, results } = await open(path);
  change({ table, results });
  return repack(path, (files) => {
    for (const [name, pieces] of dataMembers({ tables: [table], results }))
      files[name] = Buffer.concat([...pieces]);
  });
}

describe('opening refuses', () => {
  it('a file that is not there', () => expectRefusal(join(temporaryFolder(), 'a.sepal'), 'file-not-found'));

  it('what is not a project', async () => {
    await expectRefusal(PENGUINS, 'not-a-project');
    await expectRefusal(temporaryFolder(), 'not-a-file', 'folder');
    await expectRefusal(fileOf(zipSync({ 'a.txt': strToU8('a') })), 'not-a-project');
    await expectRefusal(fileOf(zipSync({ 'manifest.json': strToU8('{"format":1}') })), 'not-a-project');
  });

  it('a file that is empty or cut short', async () => {
    const bytes = readFileSync(await saved(project));
    await expectRefusal(fileOf(''), 'damaged-project', 'empty');
    for (const length of [1, 100, bytes.length >> 1, bytes.length - 1])
      await expectRefusal(fileOf(bytes.subarray(0, length)), 'damaged-project', 'cut short');
  });

  it('a newer format, before looking at anything else', async () => {
    const manifest = JSON.stringify({ contents: 'sepal-project', format: 3, sepal: '9.1.0' });
    const path = fileOf(zipSync({ 'manifest.json': strToU8(manifest) }));
    await expectRefusal(path, 'newer-project', 'Sepal 9.1.0 saved it in format 3');
  });

  it('an unknown kind of model, by the whole of its name', async () => {
    const path = await withManifest(({ work }) => (work.models[0].kind = 'St. Elmo'));
    await expectRefusal(path, 'damaged-project', '“St. Elmo”');
  });

  it('an unknown kind of model, as newer or as damaged by who saved it', async () => {
    const path = await withManifest(({ work }) => (work.models[0].kind = 'oracle'));
    await expectRefusal(path, 'damaged-project', 'oracle');
    editJson(path, 'manifest.json', (manifest) => (manifest.sepal = '10.0.0'));
    await expectRefusal(path, 'newer-project', 'oracle');
  });

  it('a choice or a version of a model that only a later Sepal knows, rather than drop it', async () => {
    const later = (path) => editJson(path, 'manifest.json', (manifest) => (manifest.sepal = '10.0.0'));
    await expectRefusal(
      later(await withManifest(({ work }) => (work.task.weights = 'n'))),
      'newer-project',
      'task.weights',
    );
    await expectRefusal(
      later(await withData(({ results }) => results[0].result.fit.version++)),
      'newer-project',
      'version',
    );
  });

  it.each([
    [
      'a bad setting',
      'must be',
      ({ work }) => (work.models[0].settings[Object.keys(logistic.settings)[0]] = 'high'),
    ],
    ['a bad task', 'task.cutoff', ({ work }) => (work.task.cutoff = 7)],
    ['no work', 'missing', (manifest) => delete manifest.work],
    ['no format', 'format', (manifest) => delete manifest.format],
    ['a model twice', 'twice', ({ work }) => work.models.push(work.models[0])],
    ['a result without a model', 'none of the models', ({ work }) => (work.models = [])],
    ['a path for a name', 'outside', ({ work }) => (work.sources[0].name = '../a.csv')],
  ])('a manifest with %s', async (_, words, change) => {
    await expectRefusal(await withManifest(change), 'damaged-project', words);
  });

  const label = ({ table }) => table.columns.find(({ levels }) => levels);
  const number = ({ table }) => table.columns.find(({ values }) => values);
  const result = ({ results }) => results[0].result;
  it.each([
    ['a short column', 'does not fit', (data) => (number(data).values = new Float64Array(3))],
    ['an infinite cell', 'does not fit', (data) => (number(data).values[0] = Infinity)],
    ['a code without a level', 'does not fit', (data) => (label(data).codes[0] = 99)],
    ['a level without a row', 'does not fit', (data) => label(data).levels.push('new')],
    ['two columns of one name', 'one name', (data) => data.table.columns.push(label(data))],
    ['too few probabilities', 'length', (data) => (result(data).scored.probabilities = new Float64Array(1))],
    ['a probability of NaN', 'not a number', (data) => (result(data).scored.probabilities[0] = NaN)],
    ['a row beyond the table', 'a row', (data) => (result(data).scoredRows[0] = 344)],
    ['an unknown class', 'a class', (data) => (result(data).scored.truth[0] = 3)],
    ['a result without its preprocessing', 'preprocessing', (data) => delete result(data).fit.preprocessing],
    ['a result without its weights', 'weights', (data) => delete result(data).fit.parameters.weights],
  ])('data with %s', async (_, words, change) => {
    await expectRefusal(await withData(change), 'damaged-project', words);
  });

  it('a source that is missing, or is not the table’s', async () => {
    const path = repack(await saved(project), (files) => (files['sources/0'] = strToU8('a,b\n')));
    await expectRefusal(path, 'damaged-project', 'source file');
    await expect(open(path)).rejects.toThrow('source file');
    await expectRefusal(
      repack(path, (files) => delete files['sources/0']),
      'damaged-project',
      'missing',
    );
  });

  it.each(['../outside', '/outside', 'C:\\outside'])('an archive that names %s', async (name) => {
    const path = repack(await saved(project), (files) => (files[name] = strToU8('a')));
    await expectRefusal(path, 'damaged-project', 'outside');
  });

  it('an archive that unpacks absurdly, whether or not it says so', async () => {
    const path = repack(await saved(project), (files) => (files['sources/0'] = new Uint8Array(30_000_000)));
    await expectRefusal(path, 'unpacks-too-large');
    const bytes = readFileSync(path);
    const declared = Buffer.from(Uint32Array.of(30_000_000).buffer);
    bytes.writeUInt32LE(1000, bytes.lastIndexOf(declared));
    await expectRefusal(fileOf(bytes), 'damaged-project', 'more than it declares');
  });

  it('arrays larger than the file, without allocating them', async () => {
    const huge = ({ blocks }) => blocks.push(...Array(500).fill(['float64', 2e9]));
    await expectRefusal(editJson(await saved(project), 'data.json', huge), 'damaged-project', 'add up');
  });
});

describe('a damaged file gives a Problem or the very same project', () => {
  it.each([
    ['as saved', (path) => path],
    ['compressed', (path) => repack(path, ignore)],
  ])('%s', async (_, pack) => {
    const path = pack(await saved(project));
    const bytes = readFileSync(path);
    // The zip's own records, at both ends, get as many blows as all the rest.
    const place = fc.oneof(
      fc.nat(bytes.length - 1),
      fc.nat(80),
      fc.nat(400).map((back) => bytes.length - 1 - back),
    );
    const blow = fc.tuple(place, fc.nat(4), fc.uint8Array({ maxLength: 4 }));
    const holds = async ([at, removed, added]) => {
      writeFileSync(path, Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]));
      const outcome = await open(path).catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(Problem);
      else expect(outcome).toStrictEqual(project);
    };
    const overwrite = fc.tuple(place, fc.uint8Array({ minLength: 1, maxLength: 4 }));
    const blows = fc.oneof(
      blow,
      overwrite.map(([at, added]) => [at, added.length, added]),
    );
    await fc.assert(fc.asyncProperty(blows, holds), { seed: 20, numRuns: 400 });
  });
});
