import { BrowserWindow, screen, type BaseWindow } from 'electron';
import type { ManualTopic } from '@shared/queries/protocol';
import { PAGE_ORIGIN } from './pages';
import { WEB_PREFERENCES } from './windows';

let manual: BrowserWindow | null = null;

export function isManual(window: BaseWindow | undefined): boolean {
  return window === manual;
}

/** At its start, or where it explains a term. */
export function showManual(topic?: ManualTopic): void {
  const address = `${PAGE_ORIGIN}/manual.html${topic ? `#docs/guide/reading-results.md#${topic}` : ''}`;
  if (manual && !manual.isDestroyed()) {
    if (topic) void manual.loadURL(address);
    return manual.focus();
  }
  const { width, height } = screen.getPrimaryDisplay().workArea;
  // It has no preload, and so no way to the files or the engine.
  manual = new BrowserWindow({
    width: Math.min(1100, width),
    height: Math.min(760, height),
    webPreferences: { ...WEB_PREFERENCES, preload: undefined },
  });
  manual.removeMenu();
  void manual.loadURL(address);
}
