import { fileURLToPath } from 'node:url';
import { BrowserWindow, nativeTheme, type WebPreferences } from 'electron';
import { PAGE_ORIGIN } from './pages';

export const WEB_PREFERENCES: WebPreferences = {
  preload: fileURLToPath(new URL('./preload.cjs', import.meta.url)),
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  spellcheck: false,
};

export function createMainWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Sepal',
    width: 1360,
    height: 860,
    minWidth: 800,
    minHeight: 560,
    // The page's own background, so that nothing flashes before it is drawn.
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#14161b' : '#f5f6f8',
    webPreferences: WEB_PREFERENCES,
  });
  window.webContents.on('render-process-gone', (_, { reason }) => {
    if (reason !== 'clean-exit' && reason !== 'launch-failed') window.reload();
  });
  void window.loadURL(`${PAGE_ORIGIN}/index.html`);
  return window;
}
