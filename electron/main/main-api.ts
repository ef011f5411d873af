import { fileURLToPath } from 'node:url';
import { app, type BrowserWindow, shell } from 'electron';
import { EXAMPLE_TABLES } from '@shared/examples';
import { attempt } from '@shared/problem';
import type { MainApi } from '@shared/protocol';
import { type Work, workSchema } from '@shared/work';
import { writeWhole } from '../engine/write-whole';
import { chooseSavePath, chooseTablePath } from './dialogs';
import { Printer } from './printer';
import type { Sources } from './sources';

const EXAMPLES = new URL('../../examples/', import.meta.url);

export function createMainApi(window: BrowserWindow, sources: Sources): MainApi {
  const printer = new Printer();
  let work: Work | null = null;
  let lastExport: string | null = null;
  return {
    version: () => app.getVersion(),
    async chooseTable() {
      const path = await chooseTablePath(window);
      return path === null ? null : sources.add(path);
    },
    exampleSource(file) {
      if (!EXAMPLE_TABLES.some((example) => example.file === file)) throw new Error('No such example');
      return sources.add(fileURLToPath(new URL(file, EXAMPLES)));
    },
    keepWork(next) {
      work = workSchema.parse(next);
    },
    keptWork: () => work,
    exportPdf: (snapshot) =>
      attempt(async () => {
        const path = await chooseSavePath(window, snapshot.options.title, {
          name: 'PDF',
          extensions: ['pdf'],
        });
        if (path === null) return null;
        const name = await writeWhole(path, await printer.print(snapshot));
        lastExport = path;
        return name;
      }),
    showLastExport() {
      if (lastExport) shell.showItemInFolder(lastExport);
    },
    printJob: () => printer.snapshot(),
    printReady: () => printer.ready(),
  };
}
