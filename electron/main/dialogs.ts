import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { type BrowserWindow, dialog, type FileFilter } from 'electron';
import filenamify from 'filenamify';
import { quote } from '@shared/format';

const TABLE_EXTENSIONS = ['csv', 'tsv', 'xlsx', 'xlsm', 'arff', 'txt', 'tab', 'data', 'dat'];

/** Linux matches a filter by letter case. */
function inBothCases(extensions: string[]): string[] {
  return extensions.flatMap((extension) => [extension, extension.toUpperCase()]);
}

export async function chooseTablePath(window: BrowserWindow): Promise<string | null> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    properties: ['openFile'],
    filters: [
      { name: 'Tables', extensions: inBothCases(TABLE_EXTENSIONS) },
      { name: 'All files', extensions: ['*'] },
    ],
  });
  return canceled ? null : filePaths[0];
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

/** The path always ends in one of the filters' extensions, the first unless the user typed another. */
export async function chooseSavePath(
  window: BrowserWindow,
  title: string,
  ...filters: FileFilter[]
): Promise<string | null> {
  const extensions = filters.flatMap((filter) => filter.extensions);
  const defaultPath = `${filenamify(title.trim() || 'Sepal', { replacement: '-' })}.${extensions[0]}`;
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath,
    filters,
    properties: ['showOverwriteConfirmation'],
  });
  if (canceled) return null;
  if (extensions.includes(extname(filePath).slice(1).toLowerCase())) return filePath;
  // The dialog asked about the name as typed, not about this one.
  const path = `${filePath}.${extensions[0]}`;
  return !existsSync(path) || (await confirmReplace(window, path)) ? path : null;
}
