import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { app, dialog, type BrowserWindow } from 'electron';
import filenamify from 'filenamify';
import { z } from 'zod';
import { quote } from '@shared/core/format';
import { attemptNow } from '@shared/core/problem';
import { TABLE_EXTENSIONS } from '@shared/core/work/reading';
import type { ChangedAnswer, UnsavedAnswer } from '@shared/queries/protocol';
import { JsonFile } from './json-file';

const TABLES = [...TABLE_EXTENSIONS, 'gz', 'zip'];

const SAVED_TYPES = {
  pdf: 'PDF',
  png: 'PNG picture',
  gif: 'Animated GIF',
  csv: 'CSV',
  xlsx: 'Excel workbook',
  sql: 'SQL',
  sepal: 'Sepal project',
};
export type SavedType = keyof typeof SAVED_TYPES;

function lastFolder(): JsonFile<string> {
  return new JsonFile(join(app.getPath('userData'), 'folder.json'), z.string());
}

/** Each dialog starts where the last one ended, also after a restart. Left alone, Electron starts in Downloads. */
function startFolder(): string {
  const last = lastFolder().read();
  if (last !== null && existsSync(last)) return last;
  // Windows has no path for Documents while it is redirected to a drive that is out of reach.
  const documents = attemptNow(() => app.getPath('documents'));
  return documents.ok && existsSync(documents.value) ? documents.value : app.getPath('home');
}

export async function chooseOpenPath(
  window: BrowserWindow,
  what: 'table' | 'table or project',
): Promise<string | null> {
  const extensions = what === 'table' ? TABLES : ['sepal', ...TABLES];
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    defaultPath: startFolder(),
    properties: ['openFile'],
    filters: [
      // Linux matches a filter by letter case.
      {
        name: what === 'table' ? 'Tables' : 'Tables and projects',
        extensions: extensions.flatMap((lower) => [lower, lower.toUpperCase()]),
      },
      { name: 'All files', extensions: ['*'] },
    ],
  });
  if (canceled) return null;
  lastFolder().write(dirname(filePaths[0]));
  return filePaths[0];
}

async function confirmReplace(window: BrowserWindow, path: string): Promise<boolean> {
  const message = `${quote(basename(path))} already exists. Replace it?`;
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message,
    buttons: ['Cancel', 'Replace'],
    cancelId: 0,
  });
  return response === 1;
}

/** The path always ends in the type's extension. */
export async function chooseSavePath(
  window: BrowserWindow,
  title: string,
  type: SavedType,
): Promise<string | null> {
  const name = `${filenamify(title.trim() || 'Sepal', { replacement: '-' })}.${type}`;
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: join(startFolder(), name),
    filters: [{ name: SAVED_TYPES[type], extensions: [type] }],
    properties: ['showOverwriteConfirmation'],
  });
  if (canceled) return null;
  lastFolder().write(dirname(filePath));
  if (extname(filePath).toLowerCase() === `.${type}`) return filePath;
  // The dialog asked about the name as typed, not about this one.
  const path = `${filePath}.${type}`;
  return !existsSync(path) || (await confirmReplace(window, path)) ? path : null;
}

export async function askAboutUnsaved(window: BrowserWindow): Promise<UnsavedAnswer> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message: 'Save your work as a project?',
    detail: 'Your changes to the task, the models and the report are lost unless you save them.',
    buttons: ['Save', 'Don’t save', 'Cancel'],
    defaultId: 0,
    cancelId: 2,
  });
  return (['save', 'discard', 'cancel'] as const)[response];
}

export async function askAboutChanged(window: BrowserWindow, name: string): Promise<ChangedAnswer> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message: `${quote(name)} has changed since you opened or last saved it.`,
    detail: 'If you overwrite it, those changes are lost. To keep both, save your work under another name.',
    buttons: ['Save as…', 'Overwrite', 'Cancel'],
    defaultId: 0,
    cancelId: 2,
  });
  return (['save-as', 'overwrite', 'cancel'] as const)[response];
}
