import { app } from 'electron';
import { EngineProcess } from './engine-process';
import { handleCalls } from './ipc';
import { createMainApi } from './main-api';
import { installMenu } from './menu';
import { registerPageScheme, servePages } from './pages';
import { lockDown } from './security';
import { Sources } from './sources';
import { createMainWindow } from './windows';

function start(): void {
  servePages();
  lockDown();
  const sources = new Sources();
  const engine = new EngineProcess(sources);
  const window = createMainWindow();
  handleCalls(createMainApi(window, sources), sources, engine);
  installMenu(window);
  window.on('closed', () => app.quit());
  app.on('will-quit', () => engine.stop());
}

registerPageScheme();
void app.whenReady().then(start);
