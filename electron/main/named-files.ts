import { resolve } from 'node:path';
import { app, BrowserWindow } from 'electron';
import type { Commands } from './commands';
import type { Sources } from './sources';

/** The file that this process was started with. Outside a package, the first plain argument is the app itself. */
export function namedFile(): string | null {
  const named = process.argv.slice(1).filter((argument) => !argument.startsWith('-'));
  const file = named.slice(app.isPackaged ? 0 : 1).at(-1);
  return file === undefined ? null : resolve(file);
}

/** Opens a file that is named on the command line or double-clicked, in this window if it is named later. */
export function openNamedFiles(sources: Sources, commands: Commands): void {
  const open = (path: unknown): void => {
    if (typeof path === 'string') commands.send({ name: 'open-source', source: sources.opened(path) });
  };
  open(namedFile());
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open(path);
  });
  app.on('second-instance', (_event, _argv, _folder, handed) => {
    open((handed as { file?: unknown } | null)?.file);
    const window = BrowserWindow.getAllWindows().find(
      (candidate) => candidate.isVisible() || candidate.isMinimized(),
    );
    if (window?.isMinimized()) window.restore();
    window?.focus();
  });
}
