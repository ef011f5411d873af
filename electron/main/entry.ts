import { app, dialog } from 'electron';
import { explain } from '@shared/core/problem';
import { guardClosing } from './closing';
import { isCommandLine, runCommandLine } from './command-line';
import { Commands } from './commands';
import { EngineProcess } from './engine-process';
import { handleCalls } from './ipc';
import { KeptWork } from './kept-work';
import { createMainApi } from './main-api';
import { installMenu } from './menu';
import { namedFile, openNamedFiles } from './named-files';
import { registerPageScheme, servePages } from './pages';
import { lockDown } from './security';
import { Sources } from './sources';
import { createMainWindow } from './windows';

function start(sources: Sources, commands: Commands): void {
  servePages();
  lockDown();
  const kept = new KeptWork(sources, commands);
  const engine = new EngineProcess(sources, kept.folder);
  const window = createMainWindow();
  handleCalls(createMainApi({ window, sources, kept, commands }), sources, engine);
  installMenu(commands);
  guardClosing(window, kept, commands);
  // Quitting waits for the engine, so that nothing writes to the session's folder as it is removed.
  let isTidy = false;
  app.on('window-all-closed', () => {});
  app.on('will-quit', (event) => isTidy || event.preventDefault());
  window.on('closed', () => {
    void engine.stop().then(() => {
      kept.discard();
      isTidy = true;
      app.quit();
    });
  });
  // Windows ends the process after this event, with no other. Unsaved work stays for the next start.
  window.on('session-end', () => {
    void engine.stop();
    if (!kept.isUnsaved) kept.discard();
  });
}

/** A process with no window would hold the lock against every later start. */
function giveUp(error: unknown): void {
  dialog.showErrorBox('Sepal could not start', explain(error).message);
  app.exit(1);
}

if (isCommandLine) {
  await runCommandLine();
} else if (app.requestSingleInstanceLock({ file: namedFile() })) {
  const [sources, commands] = [new Sources(), new Commands()];
  registerPageScheme();
  openNamedFiles(sources, commands);
  app
    .whenReady()
    .then(() => start(sources, commands))
    .catch(giveUp);
} else {
  app.quit();
}
