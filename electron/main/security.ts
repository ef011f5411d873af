import { app, session } from 'electron';
import { PAGE_ORIGIN } from './pages';

const COPYING = 'clipboard-sanitized-write';

/** A page may load Sepal's own files and copy a picture: no request, navigation, window or other permission. */
export function lockDown(): void {
  const { defaultSession } = session;
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(permission === COPYING),
  );
  defaultSession.setPermissionCheckHandler((_contents, permission) => permission === COPYING);
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !url.startsWith(`${PAGE_ORIGIN}/`) }),
  );
  app.on('web-contents-created', (_, contents) => {
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}
