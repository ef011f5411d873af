import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { EXAMPLE_TABLES } from '@shared/core/work/examples';
import { logistic } from '@shared/models/logistic';
import { findModel, SINGLE_MODELS } from '@shared/models/registry';
import { blendResult, blendScores } from '@shared/validation/blend';
import { readResultFile, writeResultFile } from '../../../electron/engine/project/kept-file';
import { readProject, writeProject } from '../../../electron/engine/project/project-file';
import { readTable } from '../../../electron/engine/read/read-table';
import { version } from '../../../package.json';
import { examplePath, ignore, taskFor } from '../support';
import { penguinsProject, predictions, workFor } from './penguins';
import { copyOf, editJson, open, PENGUINS, repack, saved, temporaryFolder } from './support';

const project = await penguinsProject([logistic]);

async function unfitted(path) {
  const table = await readTable(path, {}, ignore);
  return { work: workFor(table, [], taskFor(table)), table, results: [] };
}

describe('a saved project', () => {
  it.each(SINGLE_MODELS)('gives back a result of $id exactly, and predicts the same', async (kind) => {
    const fitted = await penguinsProject([kind]);
    const opened = await open(await saved(fitted));
    expect(opened).toStrictEqual(fitted);
    expect(predictions(opened)).toEqual(predictions(fitted));
  });

  it('gives back a blend exactly, and predicts the same', async () => {
    const fitted = await penguinsProject(['logistic', 'kernel', 'boosting'].map(findModel));
    const members = fitted.results.map(({ model, result }) => ({ name: model, result }));
    const result = blendResult(
      findModel('blend'),
      members,
      blendScores(
        members.map((member) => member.result.scored),
        ignore,
      ),
    );
    const work = workFor(fitted.table, [findModel('blend')], fitted.work.task);
    const blended = { ...fitted, work, results: [{ model: 'blend-1', result }] };
    const opened = await open(await saved(blended));
    expect(opened).toStrictEqual(blended);
    expect(predictions(opened)).toEqual(predictions(blended));
  });

  it('gives back every example table', async () => {
    for (const { file } of EXAMPLE_TABLES) {
      const id = file.replace('.csv', '');
      const example = await unfitted(examplePath(id));
      expect(await open(await saved(example, examplePath(id)))).toStrictEqual(example);
    }
  });

  it('gives back dates, empty columns and names that look like markers', async () => {
    const source = join(temporaryFolder(), 'odd.csv');
    writeFileSync(
      source,
      '__proto__,$,empty,y\n2024-02-29,-0,,"{""$"":""NaN""}"\n,1e-320,,é\n2024-03-01,,,é\n',
    );
    const odd = await unfitted(source);
    expect(await open(await saved(odd, source))).toStrictEqual(odd);
  });

  it('opens as “a+b é.sepal” with its CSV deleted, with its results and the CSV’s bytes', async () => {
    const source = copyOf(PENGUINS, 'penguins.csv');
    const [path, copy] = ['a+b é.sepal', 'copy.csv'].map((name) => join(dirname(source), name));
    await writeProject(path, project, source, ignore);
    rmSync(source);
    expect(await readProject(path, copy, ignore)).toStrictEqual(project);
    expect(readFileSync(copy)).toEqual(readFileSync(PENGUINS));
  });

  it('is a zip with a versioned manifest, and holds no local path', async () => {
    const work = { ...project.work, source: { ...project.work.source, name: PENGUINS } };
    const bytes = readFileSync(await saved({ ...project, work }));
    const files = unzipSync(bytes);
    expect(Object.keys(files)).toEqual(['manifest.json', 'sources/0', 'data.bin', 'data.json']);
    expect(JSON.parse(Buffer.from(files['manifest.json']))).toMatchObject({ format: 2, sepal: version });
    expect(bytes.includes(dirname(PENGUINS))).toBe(false);
  });

  it('opens after another program has compressed it', async () => {
    expect(await open(repack(await saved(project), ignore))).toStrictEqual(project);
  });

  it('reports progress that rises to the end, both ways', async () => {
    const path = join(temporaryFolder(), 'work.sepal');
    const [saving, opening] = [[], []];
    await writeProject(path, project, PENGUINS, (share) => saving.push(share));
    await readProject(path, null, (share) => opening.push(share));
    for (const shares of [saving, opening]) {
      expect(shares).toEqual(shares.toSorted((a, b) => a - b));
      expect(shares.at(-1)).toBe(1);
    }
  });
});

describe('a result file', () => {
  const [{ result }] = project.results;
  async function written() {
    const path = join(temporaryFolder(), 'result');
    await writeResultFile(path, result);
    return path;
  }

  it('gives back the result', async () => {
    expect(await readResultFile(await written())).toStrictEqual(result);
  });

  it('is null when absent, cut short, of another version or a project', async () => {
    const cut = await written();
    writeFileSync(cut, readFileSync(cut).subarray(0, -30));
    const paths = [
      join(temporaryFolder(), 'absent'),
      cut,
      editJson(await written(), 'manifest.json', (manifest) => (manifest.format = 1)),
      editJson(await written(), 'manifest.json', (manifest) => (manifest.sepal = '0.0.1')),
      await saved(project),
    ];
    for (const path of paths) expect(await readResultFile(path)).toBeNull();
  });
});
