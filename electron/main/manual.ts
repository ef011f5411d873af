import { BrowserWindow } from 'electron';
import { PAGE_ORIGIN } from './pages';
import { WEB_PREFERENCES } from './windows';

let manual: BrowserWindow | null = null;

export function showManual(): void {
  if (manual && !manual.isDestroyed()) return manual.focus();
  // It has no preload, and so no way to the files or the engine.
  manual = new BrowserWindow({
    width: 1100,
    height: 760,
    webPreferences: { ...WEB_PREFERENCES, preload: undefined },
  });
  manual.removeMenu();
  void manual.loadURL(`${PAGE_ORIGIN}/manual.html`);
}
