import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { protocol } from 'electron';

const SCHEME = 'sepal';
const PAGES = new URL('../renderer/', import.meta.url);
export const PAGE_ORIGIN = `${SCHEME}://app`;

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const CONTENT_TYPES: Record<string, string | undefined> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** Must be called before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

/** Pages come from a scheme of our own, since one on file:// could read any file. */
export function servePages(): void {
  protocol.handle(SCHEME, async (request) => {
    const file = new URL(`.${new URL(request.url).pathname}`, PAGES);
    const type = CONTENT_TYPES[extname(file.pathname)];
    const body = type && file.href.startsWith(PAGES.href) ? await readFile(file).catch(() => null) : null;
    if (!type || !body) return new Response(null, { status: 404 });
    return new Response(body, {
      headers: { 'content-type': type, 'content-security-policy': CONTENT_SECURITY_POLICY },
    });
  });
}
