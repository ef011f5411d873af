import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, BrowserWindow, nativeTheme, type Rectangle, screen, type WebPreferences } from 'electron';
import { z } from 'zod';
import { JsonFile } from './json-file';
import { PAGE_ORIGIN } from './pages';

export const WEB_PREFERENCES: WebPreferences = {
  preload: fileURLToPath(new URL('./preload.cjs', import.meta.url)),
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  spellcheck: false,
};

const FIRST_SIZE = { width: 1360, height: 860 };
const placeSchema = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }),
  maximized: z.boolean(),
});

/** The display that the window was last on may be smaller now, or gone. */
function onScreen(last: Rectangle | undefined): Partial<Rectangle> {
  const area = (last ? screen.getDisplayMatching(last) : screen.getPrimaryDisplay()).workArea;
  const wanted = last ?? FIRST_SIZE;
  const [width, height] = [Math.min(wanted.width, area.width), Math.min(wanted.height, area.height)];
  if (!last) return { width, height };
  const within = (at: number, low: number, room: number): number => Math.max(low, Math.min(at, low + room));
  return {
    width,
    height,
    x: within(last.x, area.x, area.width - width),
    y: within(last.y, area.y, area.height - height),
  };
}

export function createMainWindow(): BrowserWindow {
  const file = new JsonFile(join(app.getPath('userData'), 'window.json'), placeSchema);
  const place = file.read();
  const window = new BrowserWindow({
    title: 'Sepal',
    icon: fileURLToPath(new URL('../../build/package/icon.png', import.meta.url)),
    ...onScreen(place?.bounds),
    minWidth: 800,
    // A screen of 1366 by 768 at 150% leaves about 460 above its taskbar.
    minHeight: 440,
    // The page's own background, so that nothing flashes before it is drawn.
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#14161b' : '#f5f6f8',
    webPreferences: WEB_PREFERENCES,
  });
  if (place?.maximized) window.maximize();
  window.on('close', () => file.write({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }));
  window.webContents.on('render-process-gone', (_, { reason }) => {
    // Reloading from within this event takes the main process down too.
    if (reason !== 'clean-exit' && reason !== 'launch-failed')
      setImmediate(() => window.isDestroyed() || window.reload());
  });
  void window.loadURL(`${PAGE_ORIGIN}/index.html`);
  return window;
}
