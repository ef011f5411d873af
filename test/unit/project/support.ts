import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { onTestFinished } from 'vitest';
import { readProject, writeProject } from '../../../electron/engine/project/project-file';
import { examplePath, ignore } from '../support';

export const PENGUINS = examplePath('penguins');

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'sepal-project-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function copyOf(path, name) {
  const copy = join(temporaryFolder(), name);
  copyFileSync(path, copy);
  return copy;
}

export async function saved(project, source = PENGUINS) {
  const path = join(temporaryFolder(), 'work.sepal');
  await writeProject(path, project, source, ignore);
  return path;
}

export const open = (path) => readProject(path, null, ignore);

/** Packs the archive again after `change`, compressed and with good checksums, as another program would. */
export function repack(path, change) {
  const files = unzipSync(readFileSync(path));
  change(files);
  writeFileSync(path, zipSync(files));
  return path;
}

export function editJson(path, name, change) {
  return repack(path, (files) => {
    const json = JSON.parse(strFromU8(files[name]));
    change(json);
    files[name] = strToU8(JSON.stringify(json));
  });
}
