import { app } from 'electron';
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
  const kept = new KeptWork(sources);
  const engine = new EngineProcess(sources, kept.folder);
  const window = createMainWindow();
  handleCalls(createMainApi({ window, sources, kept, commands }), sources, engine);
  installMenu(commands);
  guardClosing(window, kept, commands);
  window.on('closed', () => {
    void engine.stop().then(() => {
      kept.discard();
      app.quit();
    });
  });
  // Quitting waits for the engine, so that nothing writes to the session's folder as it is removed.
  app.on('window-all-closed', () => {});
  app.on('will-quit', (event) => engine.isRunning && event.preventDefault());
}

if (isCommandLine) {
  await runCommandLine();
} else if (app.requestSingleInstanceLock({ file: namedFile() })) {
  const [sources, commands] = [new Sources(), new Commands()];
  registerPageScheme();
  openNamedFiles(sources, commands);
  void app.whenReady().then(() => start(sources, commands));
} else {
  app.quit();
}
