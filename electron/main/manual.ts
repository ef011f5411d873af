import { type BaseWindow, BrowserWindow, screen } from 'electron';
import { PAGE_ORIGIN } from './pages';
import { WEB_PREFERENCES } from './windows';

let manual: BrowserWindow | null = null;

export function isManual(window: BaseWindow | undefined): boolean {
  return window === manual;
}

export function showManual(): void {
  if (manual && !manual.isDestroyed()) return manual.focus();
  const { width, height } = screen.getPrimaryDisplay().workArea;
  // It has no preload, and so no way to the files or the engine.
  manual = new BrowserWindow({
    width: Math.min(1100, width),
    height: Math.min(760, height),
    webPreferences: { ...WEB_PREFERENCES, preload: undefined },
  });
  manual.removeMenu();
  void manual.loadURL(`${PAGE_ORIGIN}/manual.html`);
}
