import { fileURLToPath } from 'node:url';
import { app, type BrowserWindow, shell } from 'electron';
import { EXAMPLE_TABLES } from '@shared/examples';
import { attempt, type Outcome } from '@shared/problem';
import type { MainApi } from '@shared/protocol';
import { type Work, workSchema } from '@shared/work';
import { writeWhole } from '../engine/write-whole';
import { chooseSavePath, chooseTablePath } from './dialogs';
import { savePasted } from './pasted';
import { Printer } from './printer';
import type { Sources } from './sources';

const EXAMPLES = new URL('../../examples/', import.meta.url);

export function createMainApi(window: BrowserWindow, sources: Sources): MainApi {
  const printer = new Printer();
  let work: Work | null = null;
  let lastExport: string | null = null;

  function save(
    title: string,
    type: string,
    make: () => Uint8Array | Promise<Uint8Array>,
  ): Promise<Outcome<string | null>> {
    return attempt(async () => {
      const path = await chooseSavePath(window, title, { name: type.toUpperCase(), extensions: [type] });
      if (path === null) return null;
      const name = await writeWhole(path, await make());
      lastExport = path;
      return name;
    });
  }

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
    pastedSource: async (text) => sources.add(await savePasted(text)),
    paste: () => window.webContents.paste(),
    keepWork(next) {
      work = workSchema.parse(next);
    },
    keptWork: () => work,
    exportPdf: (snapshot) => save(snapshot.options.title, 'pdf', () => printer.print(snapshot)),
    savePicture: (title, type, bytes) => save(title, type, () => bytes),
    showLastExport() {
      if (lastExport) shell.showItemInFolder(lastExport);
    },
    printJob: () => printer.snapshot(),
    printReady: () => printer.ready(),
  };
}
