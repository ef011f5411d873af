import { existsSync } from 'node:fs';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, shell, type BrowserWindow } from 'electron';
import { quote } from '@shared/core/format';
import { attempt, attemptNow, Problem, type Outcome } from '@shared/core/problem';
import { EXAMPLE_TABLES } from '@shared/core/work/examples';
import type { MainApi } from '@shared/queries/protocol';
import { causeOf, writeWhole } from '../engine/disk/write-whole';
import type { Commands } from './commands';
import { askAboutChanged, askAboutUnsaved, chooseOpenPath, chooseSavePath, type SavedType } from './dialogs';
import type { KeptWork } from './kept-work';
import { showManual } from './manual';
import { Printer } from './printer';
import { RecentProjects } from './recent';
import type { Sources } from './sources';

const EXAMPLES = new URL('../../examples/', import.meta.url);

interface Parts {
  window: BrowserWindow;
  sources: Sources;
  kept: KeptWork;
  commands: Commands;
}

export function createMainApi({ window, sources, kept, commands }: Parts): MainApi {
  const printer = new Printer();
  const recent = new RecentProjects(sources);
  let lastSaved: string | null = null;

  async function choosePath(title: string, type: SavedType): Promise<string | null> {
    const path = await chooseSavePath(window, title, type);
    if (path !== null && sources.isOpenedTable(path)) {
      throw new Problem(
        'same-file',
        `${quote(basename(path))} is a table that you opened, and Sepal never writes over one. Choose another name.`,
      );
    }
    lastSaved = path ?? lastSaved;
    return path;
  }

  function save(
    title: string,
    type: SavedType,
    make: () => Uint8Array | Promise<Uint8Array>,
  ): Promise<Outcome<string | null>> {
    return attempt(async () => {
      const path = await choosePath(title, type);
      return path === null ? null : writeWhole(path, await make());
    });
  }

  return {
    version: () => app.getVersion(),
    ready: () => commands.deliverTo(window.webContents),
    quit: () => window.destroy(),

    async chooseSource(what) {
      const path = await chooseOpenPath(window, what);
      return path === null ? null : sources.opened(path);
    },
    chooseTarget: (title, type) =>
      attempt(async () => {
        const path = await choosePath(title, type);
        return path === null ? null : sources.add(path, 'write');
      }),
    exampleSource(file) {
      if (!EXAMPLE_TABLES.some((example) => example.file === file)) throw new Error('No such example');
      return sources.opened(fileURLToPath(new URL(file, EXAMPLES)));
    },
    renewSource: ({ id, name }) =>
      attemptNow(() => {
        const path = sources.pathOf(id, 'read');
        if (existsSync(path)) return sources.opened(path);
        throw new Problem(
          'file-gone',
          `${quote(name)} has been moved or deleted, so its rows stay as they were read.`,
        );
      }),
    /** Pasted rows become a file, so that they are read like any other. */
    pastedSource: (text) =>
      attempt(async () => {
        try {
          const path = join(await mkdtemp(join(kept.folder, 'pasted-')), 'Pasted rows.tsv');
          await writeFile(path, text);
          return sources.opened(path);
        } catch (error) {
          throw new Problem(
            'cannot-write',
            `The rows could not be pasted, since Sepal cannot write to its recovery folder: ${causeOf(error)}.`,
          );
        }
      }),
    paste: () => window.webContents.paste(),

    keepWork(next) {
      kept.keep(next);
      window.setDocumentEdited(kept.isUnsaved);
    },
    keptWork: () => kept.take(),
    askAboutUnsaved: () => askAboutUnsaved(window),
    askAboutChanged: ({ name }) => askAboutChanged(window, name),
    recentProjects: () => recent.list(),
    noteProject: (project) => recent.add(sources.pathOf(project.id, 'write')),

    exportPdf: (snapshot) => save(snapshot.options.title, 'pdf', () => printer.print(snapshot)),
    savePicture: (title, type, bytes) => save(title, type, () => bytes),
    showManual,
    showLastSaved() {
      if (lastSaved) shell.showItemInFolder(lastSaved);
    },
    printJob: () => printer.snapshot(),
    printReady: (problem) => printer.ready(problem),
  };
}
